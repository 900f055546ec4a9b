"""What each key and pad button does. Keys go by their place on a US keyboard, so they stay put on other layouts."""

from typing import NamedTuple

from threehearts import DIRECTIONS, Button, Game
from threehearts_display.options import DisplayOptions

PAD_SLOT = 2
FULLSCREEN_KEY = "f11"
Table = dict[str, tuple[str, ...]]  # a button's name -> two keys and a gamepad button, "" for none

_ALWAYS = {
    "escape": Button.PAUSE,
    "pad:start": Button.PAUSE,
    "mouse1": Button.CLICK,
    "wheel_up": Button.SCROLL_UP,
    "wheel_down": Button.SCROLL_DOWN,
}
# In a menu these take the place of whatever is bound, so no rebinding can lock the player out.
_IN_MENUS = {
    "enter": "INTERACT",
    "pad:face_a": "INTERACT",
    "pad:face_b": "BACK",
    **{f"{keys}_{way.lower()}": way for keys in ("arrow", "pad:dpad") for way in DIRECTIONS},
}
# Keyboards name these in their own language.
_WORDED = ("space", "enter", "escape", "tab", "backspace", "shift", "control", "insert", "delete", "home", "end")
_ARROWS = {"up": "▲", "left": "◀", "down": "▼", "right": "▶"}
_PAD_BUTTONS = "face_a face_b face_x face_y lshoulder rshoulder ltrigger rtrigger lstick rstick back start"
PAD_LABELS = {
    family: dict(zip(_PAD_BUTTONS.split(), labels.split(), strict=True))
    for family, labels in (
        ("xbox", "A B X Y LB RB LT RT LS RS View Menu"),
        ("sony", "× ○ □ △ L1 R1 L2 R2 L3 R3 Share Options"),
    )
}


class Effect(NamedTuple):
    buttons: int
    moves: frozenset[tuple[int, int]]


def is_pad(key: str) -> bool:
    return key.startswith("pad:")


def is_mouse(key: str) -> bool:
    return key.startswith(("mouse", "wheel"))


def own_bindings(game: Game) -> dict[str, tuple[str | None, ...]]:
    """What the player has rebound. It stays with a control that is renamed."""
    rebound = game.settings(DisplayOptions).rebound
    return {game.content.present_id("controls", action): keys for action, keys in rebound.items()}


def table_of(game: Game) -> Table:
    options, table = game.settings(DisplayOptions), {}
    rebound = own_bindings(game)
    for action, control in game.controls.items():
        arrows = control.keys_with_arrows if options.keys == "display.keys.arrows" else None
        usual = (
            *(*(control.keys if arrows is None else arrows), "", "")[:PAD_SLOT],
            f"pad:{control.pad}" * bool(control.pad),
        )
        chosen = rebound.get(action, (None, None, None))
        table[action] = tuple(default if own is None else own for default, own in zip(usual, chosen, strict=True))
    return table


def for_menus(game: Game, table: Table) -> Table:
    """Where a control's gamepad button steers menus, it has another there."""
    moved = {"INTERACT": (*table["INTERACT"][:PAD_SLOT], "pad:face_a")}
    for action, control in game.controls.items():
        if control.pad_in_menus and table[action][PAD_SLOT] in _IN_MENUS:
            moved[action] = (*table[action][:PAD_SLOT], f"pad:{control.pad_in_menus}")
    return table | moved


def effect_of(key: str, table: Table, *, in_menu: bool) -> Effect:
    fixed = _IN_MENUS.get(key) if in_menu else None
    actions = [fixed] if fixed else [action for action, keys in table.items() if key in keys]
    buttons = _ALWAYS.get(key, Button(0))
    for action in actions:
        if action not in DIRECTIONS:
            buttons |= Button.PAUSE | Button.BACK if action == "BACK" else Button.named(action)
    return Effect(buttons.value, frozenset(DIRECTIONS[action] for action in actions if action in DIRECTIONS))


def clashes(game: Game, table: Table) -> dict[tuple[str, int], str]:
    controls = game.controls
    return {
        (action, slot): other
        for action in table
        for slot, key in enumerate(table[action])
        for other in reversed(table)
        if key and key in table[other] and game.controls_meet(controls[action], controls[other])
    }


def label(game: Game, key: str, family: str, *, short: bool = False) -> str:
    name = key.removeprefix("pad:")
    side = name.rpartition("_")[2]
    if name.startswith("dpad_") and side in _ARROWS:
        return "+" + _ARROWS[side] if short else game.text("display.dpad", arrow=_ARROWS[side])
    if is_pad(key):
        return PAD_LABELS[family].get(name, name.title())
    if key.startswith("arrow_") and side in _ARROWS:
        return _ARROWS[side]
    if key in ("mouse1", "mouse2", "mouse3", "wheel_up", "wheel_down"):
        return game.text(f"display.{key}.short" if short else f"display.{key}")
    sided = key[:1] in ("l", "r") and key[1:] in ("shift", "control", "alt", "meta")
    bare = key[1:] if sided else key
    word = game.text(f"display.key.{bare}") if bare in _WORDED else bare.replace("_", " ").title()
    return game.text(f"display.key.{'left' if key[0] == 'l' else 'right'}", key=word) if sided else word


def is_in_menu(game: Game) -> bool:
    return game.paused or game.shell.question is not None


def publish(game: Game, table: Table, family: str = "xbox", *, pointing: bool = False) -> None:
    """Tell the menus and the prompts what is bound, in the words of the device in use."""
    shell, controls = game.shell, game.shell.devices
    controls.bound = {
        (action, slot): label(game, key, family) for action in table for slot, key in enumerate(table[action]) if key
    }
    controls.clashes = clashes(game, table)
    if is_in_menu(game):
        table = for_menus(game, table)
    controls.ways, shell.devices.key_names = {}, {}
    for action, keys in table.items():
        mine = [key for key in keys if key and is_pad(key) == controls.on_pad]
        controls.ways[action] = [label(game, key, family) for key in mine]
        best = min(mine, key=lambda key: is_mouse(key) != pointing, default=None)
        shell.devices.key_names[action] = label(game, best, family, short=True) if best else "?"
    if controls.on_pad:
        controls.ways["MOVE"] = [game.text("display.left_stick")]
        controls.ways["PAUSE"] = [label(game, "pad:face_b" if is_in_menu(game) else "pad:start", family)]
        controls.ways["AIM"] = [game.text("display.right_stick")]
    else:
        sets = [[controls.bound.get((way, slot), "") for way in DIRECTIONS] for slot in range(PAD_SLOT)]
        moves = [("" if max(map(len, keys)) == 1 else " ").join(keys) for keys in sets if all(keys)]
        controls.ways["MOVE"] = moves or [" ".join(shell.devices.key_names[way] for way in DIRECTIONS)]
        controls.ways["PAUSE"], controls.ways["AIM"] = [game.text("display.key.escape")], [game.text("display.mouse")]
    shell.devices.key_names |= {name: controls.ways[name][0] for name in ("MOVE", "PAUSE", "AIM")}
