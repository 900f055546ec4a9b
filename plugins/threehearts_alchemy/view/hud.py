"""Health, mana, the wand's chains, the aim, and the hints that teach the controls."""

import math

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer, ticks
from threehearts_alchemy.kinds.caves import Band
from threehearts_alchemy.rules.caches import cache_at_hand
from threehearts_alchemy.rules.expedition import SATCHEL
from threehearts_alchemy.rules.finds import finds_of, wand_of
from threehearts_alchemy.rules.hero import DRINK, JUMP, POUR, hand_of
from threehearts_alchemy.rules.hints import showing
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.score import depth_of
from threehearts_alchemy.rules.seals import seal_between
from threehearts_alchemy.rules.wand import BUTTONS, button_for, chains_of, cost_of
from threehearts_alchemy.state import Expedition, Flesh, Hero
from threehearts_alchemy.view.caches import draw_cache_cues
from threehearts_alchemy.view.captions import caption_of, draw_caption
from threehearts_alchemy.view.pencil_line import draw_note
from threehearts_alchemy.view.risks import draw_gauges
from threehearts_art import text_width
from threehearts_ui import assists, bar, box, control_name, enlarged, key_name, keycap, prompt, theme
from threehearts_world import WorldState, draw_banner, pointer_in_world, to_view

MANA = "#62aef0"
_SLOT = 22
_KEY_AIM_REACH = 46
_MOST_FINDS = 10
_HINT_BELOW = 14
_TAUGHT: dict[str, Button | str] = {
    "move": "MOVE",
    "hover": JUMP,
    "potion": DRINK,
    "wand": Button.INVENTORY,
    "satchel": SATCHEL,
}


def draw_hud(game: Game, frame: Frame, run: Expedition, band: Band) -> None:
    player, clock = game.player, game.state(WorldState).clock
    flesh, depth = game.component(player, Flesh), depth_of(run, player.y)
    with enlarged(game, frame, 0, 0):
        _draw_bars(game, frame, run, flesh)
    with enlarged(game, frame, VIEW_WIDTH, 0):
        metres = game.text("alchemy.depth", depth=depth)
        frame.text(metres, VIEW_WIDTH - 8, 5, 11, theme.ACCENT, align="right", bold=True, outline=True)
        frame.text(band.name, VIEW_WIDTH - 8, 19, 7, theme.MUTED, align="right", outline=True)
        _draw_haul(game, frame, run.hero)
    with enlarged(game, frame, 0, VIEW_HEIGHT):
        _draw_chains(game, frame, run)
    _draw_meters(game, frame, run, flesh)
    _draw_aim(game, frame, run)
    if run.line:
        with enlarged(game, frame, VIEW_WIDTH, VIEW_HEIGHT):
            draw_note(game, frame, run.line)
    if entered := game.content.of(Band).get(run.band):
        draw_banner(frame, entered.name, entered.about, clock - run.band_began, top=44, scale=assists(game).text_scale)
    if caption := caption_of(game, run):
        draw_caption(game, frame, caption)
    draw_cache_cues(game, frame, run)
    if (lesson := showing(run.hero)) and not cache_at_hand(game, run, player):
        _draw_hint(game, frame, lesson)


def _draw_bars(game: Game, frame: Frame, run: Expedition, flesh: Flesh) -> None:
    hero, player = run.hero, game.player
    share = player.hp / player.max_hp
    bar(frame, 24, 9, 120, 9, share, "#4caf50" if share > 0.3 else "#fb575e")
    bar(frame, 24, 25, 120, 9, hero.mana / wand_of(game, hero).mana, MANA)
    for y, icon, text in ((9, "health", f"{player.hp} / {player.max_hp}"), (25, "mana", f"{int(hero.mana)}")):
        frame.sprite("alchemy:status", 13, y + 4, icon, layer=Layer.SCREEN)
        frame.text(text, 84, y, 7, align="center", bold=True, outline=True)
    draw_gauges(game, frame, hero, 24, 38)
    states = {"burning": flesh.burning, "wet": flesh.wet, "oily": flesh.oily, "choking": flesh.breath_used == 1}
    states |= {"corroding": flesh.corroding, "clouded": hero.clouded}
    for index, name in enumerate(name for name, holds in states.items() if holds):
        frame.sprite("alchemy:status", 13, 57 + index * 14, name, layer=Layer.SCREEN)
        frame.text(game.text(f"alchemy.state.{name}"), 23, 52 + index * 14, 8, outline=True)


def _draw_chains(game: Game, frame: Frame, run: Expedition) -> None:
    hero, x, y = run.hero, 8, VIEW_HEIGHT - 38
    waiting = hero.recharge / ticks(wand_of(game, hero).recharge)
    for button, chain in zip(BUTTONS, chains_of(game), strict=False):
        width, ready = _SLOT * len(chain), cost_of(chain) <= hero.mana
        key = key_name(game, button)
        overhang = max(0, round(text_width(key, 7)) + 4 - width) // 2
        x += overhang
        box(frame, x, y, width, _SLOT, edge=theme.EDGE if ready else theme.PRIMARY)
        for index, spell in enumerate(chain):
            at = (x + (index + 0.5) * _SLOT, y + _SLOT / 2)
            frame.sprite(spell.icon, *at, layer=Layer.SCREEN, alpha=1 if ready else 0.35)
        frame.rect(x, y + _SLOT * (1 - waiting), width, _SLOT * waiting, theme.INK, 0.6)
        cost = str(cost_of(chain))
        frame.text(cost, x + width + 2, y - 7, 7, MANA if ready else theme.DANGER, align="right", outline=True)
        keycap(frame, key, x + width / 2, y + _SLOT - 1)
        x += width + overhang + 6
    frame.sprite("alchemy:status", x + 10, y + _SLOT / 2, "wand", layer=Layer.SCREEN)
    keycap(frame, key_name(game, Button.INVENTORY), x + 10, y + _SLOT - 1)
    x += 44
    frame.sprite("alchemy:potion", x, y + 11, "idle" if hero.potion else "empty", layer=Layer.SCREEN)
    for row, (button, label) in enumerate(((DRINK, "alchemy.drink"), (POUR, "alchemy.pour")) if hero.potion else ()):
        keycap(frame, key_name(game, button), x + 17, y + 6 + row * 15)
        frame.text(game.text(label), x + 27, y + 7 + row * 15, 7, outline=True)


def _draw_meters(game: Game, frame: Frame, run: Expedition, flesh: Flesh) -> None:
    """Hover and breath show by the player, and only while some is used."""
    x, y = to_view(frame, game.player.x, game.player.y - 30)
    for used, color in ((run.hero.hover_used, "#f6e5a4"), (flesh.breath_used, "#a5e0fa")):
        if used:
            frame.rect(x - 11, y - 1, 22, 4, theme.INK, 0.8)
            frame.rect(x - 10, y, round(20 * (1 - used)), 2, color if used < 0.75 else "#fb575e")
            y -= 5


def _draw_aim(game: Game, frame: Frame, run: Expedition) -> None:
    (x, y), cos, sin = hand_of(game), math.cos(run.hero.aim), math.sin(run.hero.aim)
    at = pointer_in_world(game) or (x + cos * _KEY_AIM_REACH, y + sin * _KEY_AIM_REACH)
    for far in (22, 29, 36):
        frame.rect(round(x + cos * far), round(y + sin * far), 1, 1, theme.TEXT, 0.7, Layer.EFFECTS)
    frame.sprite("alchemy:reticle", *at, layer=Layer.EFFECTS)
    if material := matter_of(game).material_at(*at):
        left, top = to_view(frame, *at)
        size = 7 * assists(game).text_scale
        flipped = left > VIEW_WIDTH - max(90, text_width(material.name, size) + 12)
        left += -9 if flipped else 9
        frame.text(material.name, left, top - 2 * size, size, align="right" if flipped else "left", outline=True)


def _draw_hint(game: Game, frame: Frame, lesson: str) -> None:
    """Under the player's feet, or else under a seal that is there, whose signs would run through it."""
    if button := _TAUGHT.get(lesson) or button_for(game, lesson):
        name = key_name(game, button) if button == "MOVE" else control_name(game, button)
        x, y = game.player.position
        seal = seal_between(game, y, y + 2 * _HINT_BELOW)
        # One who stands on a seal is told so, on the line above.
        at = to_view(frame, x, (seal.y + (20 if seal.y == y else 4) if seal else y) + _HINT_BELOW)
        prompt(frame, name, game.text(f"alchemy.hint.{lesson.removeprefix('alchemy:')}"), *at)


def _draw_haul(game: Game, frame: Frame, hero: Hero) -> None:
    """Ore and finds, under the depth."""
    finds, right = finds_of(game, hero), VIEW_WIDTH - 8
    if hero.haul.ore or finds:
        frame.sprite("alchemy:ore", right - 5, 37, layer=Layer.SCREEN)
        frame.text(str(hero.haul.ore), right - 13, 31, 8, "#f6e5a4", align="right", bold=True, outline=True)
    for index, find in enumerate(finds[:_MOST_FINDS]):
        frame.sprite(find.icon, right - 6, 53 + index * 15, layer=Layer.SCREEN)
    if any(find.craft for find in finds):
        keycap(frame, key_name(game, SATCHEL), right - 48, 30)
