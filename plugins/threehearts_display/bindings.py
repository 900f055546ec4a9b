"""Which keys do what. Keys are named by their place on a US keyboard, so they stay put on other layouts."""

from threehearts import Button

MOVES = {
    "w": (0, -1),
    "a": (-1, 0),
    "s": (0, 1),
    "d": (1, 0),
    "arrow_up": (0, -1),
    "arrow_left": (-1, 0),
    "arrow_down": (0, 1),
    "arrow_right": (1, 0),
}
BUTTONS = {
    "mouse1": Button.ATTACK | Button.CLICK,
    "j": Button.ATTACK,
    "space": Button.DASH,
    "q": Button.SKILL_1,
    "mouse3": Button.SKILL_2,
    "k": Button.SKILL_2,
    "e": Button.SKILL_3,
    "r": Button.SKILL_4,
    "f": Button.ULTIMATE,
    "c": Button.INTERACT,
    "enter": Button.INTERACT,
    "escape": Button.PAUSE,
    "tab": Button.JOURNAL,
}
# These show that both hands are on the keys, so the mouse stops aiming until it moves again.
KEYS_THAT_AIM = ("j", "k")
FULLSCREEN_KEY = "f11"

KEY_NAMES = {
    "MOVE": "WASD",
    "ATTACK": "J",
    "DASH": "Space",
    "SKILL_1": "Q",
    "SKILL_2": "K",
    "SKILL_3": "E",
    "SKILL_4": "R",
    "ULTIMATE": "F",
    "INTERACT": "C",
    "PAUSE": "Esc",
    "JOURNAL": "Tab",
}
