"""The summary of a run: how it ended, its build, its damage by source, its time and its seed."""

from functools import partial

from threehearts import TICKS_PER_SECOND, Button, Frame, Game, Layer
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.skills import Skill
from threehearts_arcana.kinds.vows import Vow
from threehearts_arcana.kinds.ways import Way
from threehearts_arcana.route_state import Best, Report
from threehearts_arcana.rules.run_outcomes import go_home
from threehearts_arcana.state import ArcanaState, Result, Run
from threehearts_arcana.view.arches import sign_of
from threehearts_arcana.view.memory_cards import colors_of, numeral
from threehearts_arcana.view.vows import seed_of_the_run
from threehearts_ui import Rect, assists, box, confirmed, dim, fit_text, key_name, prompt_row, theme

_PAGE = Rect(14, 6, 612, 330)
_TOP, _LINE, _COLUMN = 74, 17, 186
_BUILD, _DAMAGE, _FIGURES = (_PAGE.left + 14 + index * (_COLUMN + 13) for index in range(3))
_HOME = Rect(_PAGE.middle.x - 130, _PAGE.bottom - 27, 260, 20)
_MEMORY_ROWS, _DEALT_ROWS, _SUFFERED_ROWS = 10, 7, 3
_NAMED_BY = ("skills", "items", "statuses", "pools", "monsters", "grounds")
_TITLE_COLORS = {"cleared": theme.ACCENT, "defeated": theme.DANGER, "fled": theme.MUTED}


def tick_summary(game: Game) -> None:
    if confirmed(game, {0: _HOME}) or game.pressed(Button.BACK):
        game.shell.play("ui:confirm")
        go_home(game)


def draw_summary(game: Game, frame: Frame) -> None:
    state, scale = game.state(ArcanaState), assists(game).text_scale
    run, result, report = state.run, state.last or Result("fled", ""), state.run.route.report
    centred = partial(fit_text, frame, width=_PAGE.width - 28, align="center")
    dim(frame, 0.75)
    box(frame, *_PAGE, ornate=True)
    title, color = game.text(f"arcana.summary.{result.outcome}"), _TITLE_COLORS[result.outcome]
    centred(title, _PAGE.middle.x, 22 - 9 * scale, 13 * scale, color, bold=True)
    centred(_cause(game, result), _PAGE.middle.x, 42 - 6 * scale, 8.5 * scale)
    note, color = _note(game, result, report)
    centred(note, _PAGE.middle.x, 58 - 6 * scale, 8 * scale, color)
    if report:
        _draw_build(game, frame, report)
    _draw_damage(game, frame, "dealt", run.route.dealt, _TOP, _DEALT_ROWS, "#1aa5b2")
    _draw_damage(game, frame, "suffered", run.route.suffered, _TOP + 9 * _LINE, _SUFFERED_ROWS, "#c9245b")
    _draw_figures(game, frame, run, result, report)
    box(frame, *_HOME, edge=theme.ACCENT, fill=theme.PRIMARY)
    frame.sprite("ui:pointer", _HOME.left + 10, _HOME.top + 14, layer=Layer.SCREEN)
    home = game.text("arcana.summary.home")
    fit_text(frame, home, _HOME.left + 22, _HOME.top + 10 - 6 * scale, 9 * scale, theme.ACCENT, width=_HOME.width - 30)
    prompt_row(frame, [(key_name(game, Button.INTERACT), game.text("ui.choose"))], _PAGE.middle.x, _PAGE.bottom + 5)


def _cause(game: Game, result: Result) -> str:
    monster = game.content.of(Monster).get(result.monster or "")
    if monster is None:
        chapter = game.content["chapters"].get(result.chapter)
        return game.text(f"arcana.cause.{result.outcome}", chapter=chapter.name if chapter else "")
    attack = monster.attack(result.attack) or game.content["grounds"].get(result.attack or "")
    if attack and attack.name:
        return game.text("arcana.cause.attack", monster=monster.name, attack=attack.name)
    return game.text("arcana.cause.monster", monster=monster.name)


def _note(game: Game, result: Result, report: Report | None) -> tuple[str, str]:
    vows = game.content.of(Vow)
    kept = [vows[id] for id in report.vows_kept if id in vows] if report else []
    if len(kept) > 1:
        return game.text("arcana.summary.vows_kept", count=len(kept)), theme.GOOD
    if kept:
        return game.text("arcana.summary.vow_kept", name=kept[0].name, reward=kept[0].reward), theme.GOOD
    monster = game.content.of(Monster).get(result.monster or "")
    return game.text("arcana.advice.trap") if monster and monster.fixture else "", theme.MUTED


def _heading(game: Game, frame: Frame, text: str, left: float, top: float, value: str = "") -> None:
    _line(game, frame, left, top - 3, text, value, theme.ACCENT, theme.ACCENT)
    frame.rect(left, top + 13, _COLUMN, 1, theme.TRIM)


def _line(
    game: Game,
    frame: Frame,
    left: float,
    top: float,
    label: str,
    value: str = "",
    color: str = theme.TEXT,
    value_color: str = theme.TEXT,
    *,
    icon: str | None = None,
) -> None:
    size = 8 * assists(game).text_scale
    y, indent, room = top + 8 - 0.68 * size, 20 if icon else 2, min(96, 6 + len(value) * size * 0.7) * bool(value)
    if icon:
        frame.sprite(icon, left + 8, top + 15, layer=Layer.SCREEN)
    fit_text(frame, label, left + indent, y, size, color, width=_COLUMN - indent - room - 4)
    fit_text(frame, value, left + _COLUMN - 2, y, size, value_color, width=max(1, room), align="right")


def _draw_build(game: Game, frame: Frame, report: Report) -> None:
    skills, top = game.content.of(Skill), _TOP + _LINE
    _heading(game, frame, game.text("arcana.summary.build"), _BUILD, _TOP)
    weapon, moveset = game.content.of(Item).get(report.weapon or ""), skills.get(report.moveset)
    if held := weapon or moveset:
        sort = moveset.name if weapon and moveset else ""
        _line(game, frame, _BUILD, top, held.name, sort, value_color=theme.MUTED, icon=held.icon)
    memories = [(skills[id], rank) for id, rank in report.memories.items() if id in skills]
    for row, (memory, rank) in enumerate(memories[:_MEMORY_ROWS], 1):
        color, at = colors_of(game, memory)[0], top + 6 + row * _LINE
        _line(game, frame, _BUILD, at, memory.name, numeral(rank), color, color, icon=memory.icon)
    if not 0 < len(memories) <= _MEMORY_ROWS:
        more = len(memories) - _MEMORY_ROWS
        text = game.text("arcana.summary.more", count=more) if memories else game.text("arcana.summary.no_memories")
        _line(game, frame, _BUILD, top + 6 + (1 + _MEMORY_ROWS * bool(memories)) * _LINE, text, color=theme.MUTED)


def _name_of(game: Game, source: str) -> str:
    records = (game.content[kind].get(source) for kind in _NAMED_BY if kind in game.content)
    unnamed = source if source in ("status", "hazard") else "other"
    return next((str(record.name) for record in records if record), None) or game.text(f"arcana.source.{unnamed}")


def _draw_damage(game: Game, frame: Frame, sort: str, sums: dict[str, int], top: float, rows: int, color: str) -> None:
    total, named = sum(sums.values()), dict[str, int]()
    for source, amount in sums.items():
        name = _name_of(game, source)
        named[name] = named.get(name, 0) + amount
    others = game.text("arcana.source.other")
    ranked = sorted(((name, amount) for name, amount in named.items() if name != others), key=lambda one: -one[1])
    shown = ranked[: rows - (len(named) > rows)]
    if rest := total - sum(amount for _, amount in shown):
        shown.append((others, rest))
    _heading(game, frame, game.text(f"arcana.summary.{sort}"), _DAMAGE, top, f"{total:,}")
    for row, (name, amount) in enumerate(shown, 1):
        at = top + row * _LINE
        frame.rect(_DAMAGE, at + 1, max(1, round(_COLUMN * amount / max(1, total))), _LINE - 2, color, 0.5)
        _line(game, frame, _DAMAGE, at, name, f"{amount:,}")


def _clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def _standing(game: Game, run: Run, best: Best | None) -> str:
    chapter = game.content["chapters"].get(run.chapter)
    if best is None or chapter is None:
        return "-"
    rooms = len(chapter.rooms)
    return _clock(best.ticks) if best.rooms >= rooms else game.text("arcana.summary.rooms", won=best.rooms, rooms=rooms)


def _draw_figures(game: Game, frame: Frame, run: Run, result: Result, report: Report | None) -> None:
    rung, record = report.vows if report else 0, bool(report and report.is_best)
    rows = [("kills", run.kills), ("dodges", run.perfect_dodges), ("gathered", run.gold)]
    rows += [row for row in (("gold_lost", result.gold_lost), ("materials_lost", result.materials_lost)) if row[1]]
    lines = [(game.text(f"arcana.summary.{key}"), f"{number:,}", theme.TEXT) for key, number in rows]
    if report:
        best = _standing(game, run, report.reached if record else report.former_best)
        if record and report.former_best:
            best = f"{_standing(game, run, report.former_best)} ▶ {best}"
        label = game.text("arcana.summary.new_best" if record else "arcana.summary.best")
        time = (game.text("arcana.summary.time"), _clock(report.reached.ticks), theme.TEXT)
        lines[:0] = [time, (label, best, theme.GOOD if record else theme.TEXT)]
    _heading(
        game,
        frame,
        game.text("arcana.terms"),
        _FIGURES,
        _TOP,
        game.text("arcana.summary.vows", count=rung) * bool(rung),
    )
    for row, (label, value, color) in enumerate(lines, 1):
        _line(
            game,
            frame,
            _FIGURES,
            _TOP + row * _LINE,
            label,
            value,
            theme.MUTED if color == theme.TEXT else color,
            color,
        )
    taken = [turn for turn in run.route.taken if turn.way in game.content.of(Way)][-6:]
    top = _TOP + (len(lines) + 1) * _LINE
    _line(game, frame, _FIGURES, top, game.text("arcana.summary.ways") * bool(taken), color=theme.MUTED)
    for index, turn in enumerate(reversed(taken)):
        frame.sprite(sign_of(game, turn).icon, _FIGURES + _COLUMN - 9 - index * 18, top + 15, layer=Layer.SCREEN)
    _draw_seed(game, frame, rung)


def _draw_seed(game: Game, frame: Frame, rung: int) -> None:
    area, scale = Rect(_FIGURES, _TOP + 9 * _LINE + 6, _COLUMN, 66), assists(game).text_scale
    centred = partial(fit_text, frame, width=_COLUMN - 10, align="center")
    box(frame, *area, fill=theme.INK)
    centred(game.text("arcana.summary.seed"), area.middle.x, area.top + 8 - 5 * scale, 7 * scale, theme.MUTED)
    centred(seed_of_the_run(game, rung), area.middle.x, area.top + 16, 15, theme.ACCENT, bold=True)
    centred(game.text("arcana.summary.share"), area.middle.x, area.top + 39, 7 * scale, theme.MUTED, height=25)
