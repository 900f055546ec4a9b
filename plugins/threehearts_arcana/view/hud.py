"""Bars along the top, skills along the bottom, and the boss's warning."""

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer, ticks
from threehearts_arcana.kinds.chapters import Chapter, chapter_of
from threehearts_arcana.kinds.skills import Skill, skill
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.bag import count_of, items, rest_left
from threehearts_arcana.rules.devices import is_erased
from threehearts_arcana.rules.healing import draughts_left, healing_of
from threehearts_arcana.rules.hero import ITEM_BUTTONS, SKILL_BUTTONS, can_afford, cooldown_left
from threehearts_arcana.rules.hero_feedback import is_low
from threehearts_arcana.rules.loadout import hero_stats, selected_ultimate, slotted, ultimates
from threehearts_arcana.rules.monster_ai import Foe
from threehearts_arcana.state import ArcanaState, Run
from threehearts_arcana.view.boss_rules import draw_rule_hint
from threehearts_arcana.view.build_hud import draw_healing_left, draw_memories
from threehearts_arcana.view.hints import draw_hint
from threehearts_arcana.view.terms_hud import draw_terms
from threehearts_art import text_width
from threehearts_story import DIALOGUE_PANEL
from threehearts_ui import assists, bar, box, enlarged, fit_text, key_name, keycap, theme
from threehearts_world import WorldState, draw_banner

HP_FULL, HP_LOW, MANA, GAUGE = "#4caf50", "#f44336", "#2196f3", "#9c27b0"
_SLOT, _SLOT_TOP = 24, VIEW_HEIGHT - 36
_BANNER_TICKS = ticks(3.5)
_BLINK_TICKS = 15  # Two blinks a second.


def draw_hud(game: Game, frame: Frame, run: Run, foes: list[Foe]) -> None:
    if "arcana:offer" in game.panels:  # It fills the screen, and shows the build itself.
        return
    with enlarged(game, frame, 0, 0):
        _draw_bars(game, frame, run)
    with enlarged(game, frame, VIEW_WIDTH, 0):
        _draw_progress(game, frame, run)
    if DIALOGUE_PANEL not in game.panels and "arcana:inventory" not in game.panels:  # Both write over this row.
        with enlarged(game, frame, 0, VIEW_HEIGHT):
            _draw_skills(game, frame, run)
        with enlarged(game, frame, VIEW_WIDTH, VIEW_HEIGHT):
            _draw_items_and_ultimate(game, frame, run)
        boss = next((foe for foe in foes if foe.monster.type == "boss"), None)
        if boss:
            with enlarged(game, frame, VIEW_WIDTH / 2, VIEW_HEIGHT):
                _draw_boss_bar(game, frame, run, boss)
            draw_rule_hint(game, frame, run.arena, boss)
    if game.paused:
        return
    chapter = chapter_of(game)
    age = game.state(WorldState).clock
    if (shown := min(1, (age - 15) / 25, (_BANNER_TICKS - age) / 40)) > 0:
        with enlarged(game, frame, VIEW_WIDTH / 2, 58):
            _draw_shade(frame, 54, 46, shown)
    draw_banner(frame, chapter.name, _heading(game, chapter), age, scale=assists(game).text_scale)
    _draw_warning(game, frame, foes)
    if foes and run.hero.mode != "down":
        draw_hint(game, frame, run, foes)


def _heading(game: Game, chapter: Chapter) -> str:
    if chapter.number == chapter.tier:
        return game.text("arcana.chapter", number=chapter.tier)
    if chapter.number < 1:
        return game.text("arcana.prologue")
    later = (one for one in game.content.of(Chapter).values() if one.number > chapter.number and not one.when)
    return game.text("arcana.interlude" if any(one.number == one.tier for one in later) else "arcana.epilogue")


def _draw_shade(frame: Frame, top: int, height: int, alpha: float = 1) -> None:
    """A dark ground for words in the middle of the view, since the walls behind them are busy."""
    for width in (340, 290, 240):
        frame.rect((VIEW_WIDTH - width) / 2, top, width, height, theme.INK, 0.38 * alpha)


def _icon(frame: Frame, sprite: str, x: float, y: float, color: str = "#ffffff") -> None:
    frame.sprite(sprite, x, y, layer=Layer.SCREEN, color=color)


def _draw_bars(game: Game, frame: Frame, run: Run) -> None:
    player, hero, most_mana = game.player, run.hero, max(1, hero_stats(game).max_mana)
    share, gauge = player.hp / player.max_hp, game.state(ArcanaState).gauge
    frame.rect(5, 5, 251, 30, theme.INK, 0.6)
    bar(frame, 24, 9, 120, 9, share, HP_LOW if is_low(game) else HP_FULL, hero.shown_hp / player.max_hp)
    bar(frame, 168, 9, 84, 9, hero.mana / most_mana, MANA)
    bar(frame, 24, 25, 120, 4, gauge / tuning(game).gauge.most, GAUGE)
    for sprite, x, y in (("arcana:icon_life", 13, 19), ("arcana:icon_mana", 158, 19), ("arcana:icon_gauge", 13, 32)):
        _icon(frame, sprite, x, y)
    health = f"{player.hp} / {player.max_hp}"
    frame.text(health, 84, 9, 7, align="center", bold=True, outline=True)
    frame.text(f"{int(min(hero.mana, most_mana))} / {most_mana}", 210, 9, 7, align="center", bold=True, outline=True)
    if is_low(game):
        text, room = game.text("arcana.low_health"), 57 - text_width(health, 7) / 2
        fit_text(frame, text, 142, 9, 7, "#ffe5d8", width=room, align="right", bold=True, outline=True)
    for heart in range(3):
        held = heart + 1 in game.state(ArcanaState).hearts
        _icon(frame, "arcana:icon_gauge" if held else "arcana:icon_no_heart", 158 + heart * 12, 32)
    if ultimate := selected_ultimate(game):
        frame.rect(23 + round(120 * min(1, ultimate.gauge_cost / tuning(game).gauge.most)), 24, 1, 6, theme.TEXT)
    draw_healing_left(game, frame, run)
    draw_terms(game, frame, run, top=draw_memories(game, frame, run))


def _draw_progress(game: Game, frame: Frame, run: Run) -> None:
    rooms, right = chapter_of(game).rooms, VIEW_WIDTH - 10
    left = right - 76 - (len(rooms) - 1) * 15
    frame.rect(left, 5, right + 5 - left, 19, theme.INK, 0.6)
    frame.text(
        str(game.state(ArcanaState).gold), right - 13, 8, 9, theme.ACCENT, align="right", bold=True, outline=True
    )
    _icon(frame, "arcana:icon_gold", right - 5, 19)
    for index, room in enumerate(rooms):
        x = right - 66 - (len(rooms) - 1 - index) * 15
        if index:
            frame.rect(x - 12, 13, 9, 1, theme.ACCENT if index <= run.room else theme.EDGE)
        color = theme.ACCENT if index < run.room else theme.TEXT if index == run.room else "#7e7e91"
        frame.sprite("arcana:icon_room", x, 18, room.type, layer=Layer.SCREEN, color=color)
        if index == run.room:
            frame.rect(x - 3, 21, 6, 1, theme.TEXT)


def _draw_skills(game: Game, frame: Frame, run: Run) -> None:
    for index, (button, held) in enumerate(zip(SKILL_BUTTONS, slotted(game), strict=True)):
        _draw_slot(game, frame, run, 10 + index * (_SLOT + 5), button, held)


def _draw_items_and_ultimate(game: Game, frame: Frame, run: Run) -> None:
    for index, (button, id) in enumerate(zip(ITEM_BUTTONS, game.state(ArcanaState).quick_items, strict=False)):
        item, x = items(game).get(id or ""), VIEW_WIDTH - 146 + index * (_SLOT + 5)
        if item and (count := count_of(game, item.id)):
            box(frame, x, _SLOT_TOP, _SLOT, _SLOT, fill=theme.PRIMARY)
            spent = healing_of(item) and not draughts_left(game)
            resting = rest_left(game, item.id)
            _icon(frame, item.icon, x + _SLOT / 2, _SLOT_TOP + 19, "#6a6680" if spent or resting else "#ffffff")
            if resting:
                _draw_wait(frame, x, resting)
            frame.text(str(count), x + _SLOT + 1, _SLOT_TOP - 4, 7, align="right", bold=True, outline=True)
            keycap(frame, key_name(game, button), x + _SLOT / 2, _SLOT_TOP + _SLOT - 3)
    _draw_slot(game, frame, run, VIEW_WIDTH - 76, Button.DASH, skill(game, tuning(game).dash))
    _draw_slot(game, frame, run, VIEW_WIDTH - 34, Button.ULTIMATE, selected_ultimate(game))
    if not ultimates(game):
        _icon(frame, "arcana:icon_gauge", VIEW_WIDTH - 22, _SLOT_TOP + 16, "#4a4460")
    elif len(ultimates(game)) > 1:
        keycap(frame, key_name(game, Button.NEXT_ULTIMATE), VIEW_WIDTH - 22, _SLOT_TOP - 15, 0.7)


def _draw_wait(frame: Frame, x: int, waiting: float) -> None:
    seconds = f"{waiting / TICKS_PER_SECOND:.1f}"
    frame.text(seconds, x + _SLOT / 2, _SLOT_TOP + 6, 8, align="center", bold=True, outline=True)


def _draw_slot(game: Game, frame: Frame, run: Run, x: int, button: Button, held: Skill | None) -> None:
    waiting = cooldown_left(game, held.id) if held else 0
    ready = held is not None and not waiting and can_afford(game, held)
    box(
        frame,
        x,
        _SLOT_TOP,
        _SLOT,
        _SLOT,
        edge="#dfba56" if ready else theme.EDGE,
        fill=theme.PRIMARY if held else theme.PANEL,
        alpha=1 if held else 0.7,
    )
    if held and is_erased(game, held.id):
        _icon(frame, "arcana:erased_slot", x + _SLOT / 2, _SLOT_TOP + 22)
    elif held:
        _icon(frame, held.icon, x + _SLOT / 2, _SLOT_TOP + 19, "#ffffff" if ready else "#6a6680")
        if waiting:
            covered = round((_SLOT - 2) * min(1, waiting / max(1, ticks(held.cooldown))))
            frame.rect(x + 1, _SLOT_TOP + _SLOT - 1 - covered, _SLOT - 2, covered, theme.INK, 0.35)
        if waiting and held.cooldown > 1:
            _draw_wait(frame, x, waiting)
        if held.mana_cost:
            color = "#a5e0fa" if run.hero.mana >= held.mana_cost else theme.DANGER
            frame.text(
                f"{held.mana_cost:g}", x + _SLOT + 1, _SLOT_TOP - 4, 6, color, align="right", bold=True, outline=True
            )
        if not waiting and not ready:  # It cannot be paid for.
            frame.line((x + 3, _SLOT_TOP + _SLOT - 3), (x + _SLOT - 3, _SLOT_TOP + 3), 1, theme.MUTED, 1, Layer.SCREEN)
    keycap(frame, key_name(game, button), x + _SLOT / 2, _SLOT_TOP + _SLOT - 3, 1 if held else 0.35)


def _draw_boss_bar(game: Game, frame: Frame, run: Run, boss: Foe) -> None:
    entity, monster, mind = boss
    width = round(VIEW_WIDTH / assists(game).text_scale) - 328  # What the slots on either side leave.
    left, top = (VIEW_WIDTH - width) // 2, VIEW_HEIGHT - 17
    color = "#54cdc8" if mind.mode == "changing" else "#c9245b"
    frame.rect(left - 5, top - 17, width + 10, 29, theme.INK, 0.6)
    if monster.embrace:
        to_survive = monster.phases[-1].attacks_survived if mind.phase < len(monster.phases) else None
        share = mind.attacks_made / to_survive if to_survive else mind.embraced / ticks(monster.embrace.seconds)
        bar(frame, left, top, width, 7, share, "#7e7e91" if to_survive else "#df95da")
        advice = game.text("arcana.outlast" if to_survive else "arcana.embrace")
        fit_text(frame, advice, VIEW_WIDTH / 2, top - 1, 7, width=width, align="center", outline=True)
    else:
        bar(frame, left, top, width, 7, entity.hp / entity.max_hp, color, run.boss_shown_hp / entity.max_hp)
        for phase in monster.phases[1:]:
            frame.rect(left + round(width * phase.hp_threshold), top - 2, 1, 11, theme.ACCENT)
    stage = monster.phase(mind.phase).name
    name, rest = text_width(monster.name, 9) + 1, text_width(stage, 8) + 1
    share = min(1, (width - 6) / (name + rest))
    fit_text(frame, monster.name, left - 1, top - 15, 9, width=name * share, bold=True, outline=True)
    fit_text(frame, stage, left + width, top - 14, 8, theme.MUTED, width=rest * share, align="right", outline=True)


def _draw_warning(game: Game, frame: Frame, foes: list[Foe]) -> None:
    for _, monster, mind in foes:
        attack = monster.attack(mind.attack) if mind.mode == "attacking" else None
        if attack and attack.announced:
            lit = (mind.started - mind.timer) // _BLINK_TICKS % 2 == 0 or not assists(game).blinks
            text, color = f"! {attack.name or attack.id} !", "#ff5a52" if lit else "#ffb4a8"
            with enlarged(game, frame, VIEW_WIDTH / 2, 0):
                _draw_shade(frame, 36, 23)
                fit_text(frame, text, VIEW_WIDTH / 2, 39, 14, color, width=340, align="center", bold=True, outline=True)
            return
