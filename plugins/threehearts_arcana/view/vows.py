"""The ladder at the stone of vows, and the list of a run's terms."""

import math
from functools import partial

from threehearts import Game
from threehearts_arcana.kinds.vows import Omen, Vow
from threehearts_arcana.rules.seeds import Ticket, code_of, spaced
from threehearts_arcana.rules.terms import omens_in_force
from threehearts_arcana.rules.vows import ladder, may_swear, swear, vows_in_force
from threehearts_arcana.state import ArcanaState, run_of
from threehearts_arcana.view.memory_cards import Paragraphs
from threehearts_ui import Row, Tab, TabbedList, theme

_SWORN = "#bd5468"


def seed_of_the_run(game: Game, rung: int) -> str:
    run = run_of(game)
    return spaced(code_of(Ticket(run.chapter, run.route.seed or 0, rung)))


def _describe(game: Game, vow: Vow, rung: int) -> Paragraphs:
    kept = vow.id in game.state(ArcanaState).ladder.kept
    gold = round((math.prod(one.terms.gold for one in ladder(game)[:rung]) - 1) * 100)
    found = [(vow.description, theme.TEXT)]
    found += [(game.text("arcana.vows.below", count=rung - 1), theme.DANGER)] * (rung > 1)
    found += [(game.text("arcana.vows.gold", percent=gold), theme.ACCENT)] * (gold > 0)
    goal = game.text("arcana.vows.is_kept" if kept else "arcana.vows.to_keep", chapter=max(1, vow.chapter))
    return [*found, *[(" ", theme.TEXT), (goal, theme.MUTED), (vow.reward, theme.GOOD)] * bool(vow.reward)]


def vow_ladder(game: Game) -> TabbedList:
    run, kept, sworn = run_of(game), game.state(ArcanaState).ladder.kept, len(vows_in_force(game))

    def row(rung: int, id: str, label: str, value: str, icon: str | None, details: Paragraphs) -> Row:
        choose = partial(swear, game, rung) if may_swear(run) and rung != sworn else None
        color, stripe = (theme.ACCENT if rung == sworn else theme.TEXT), _SWORN if 0 < rung <= sworn else None
        verb = game.text("arcana.vows.take" if rung > sworn else "arcana.vows.step_down")
        return Row(id, label, value, icon, color, stripe, partial(list, details), choose, verb)

    def rows() -> list[Row]:
        found = [row(0, "", game.text("arcana.vows.none"), "", None, [(game.text("arcana.vows.about"), theme.TEXT)])]
        for rung, vow in enumerate(ladder(game), 1):
            marks = [game.text("arcana.vows.sworn")] * (rung <= sworn) + [game.text("arcana.vows.kept")] * (
                vow.id in kept
            )
            found.append(
                row(rung, vow.id, f"{rung}. {vow.name}", " · ".join(marks), vow.icon, _describe(game, vow, rung))
            )
        return found

    summary = game.text("arcana.vows.summary", kept=sum(vow.id in kept for vow in ladder(game)), vows=len(ladder(game)))
    return TabbedList(game.text("arcana.vows"), [Tab(game.text("arcana.vows.motto"), rows)], summary=summary)


def _term(game: Game, record: Omen | Vow, sort: str, text: str, *, ill: bool) -> Row:
    color, value = theme.DANGER if ill else theme.GOOD, game.text(f"arcana.terms.{sort}")
    return Row(record.id, record.name, value, record.icon, stripe=color, details=partial(list, [(text, color)]))


def run_terms(game: Game) -> TabbedList:
    vows, kept = vows_in_force(game), game.state(ArcanaState).ladder.kept

    def rows() -> list[Row]:
        return [
            *(_term(game, omen, "omen", omen.description, ill=omen.ill) for omen in omens_in_force(game)),
            *(_term(game, vow, "vow", vow.description, ill=True) for vow in vows),
            *(_term(game, vow, "favour", vow.reward, ill=False) for vow in ladder(game) if vow.id in kept),
        ]

    seed = game.text("arcana.seed.is", seed=seed_of_the_run(game, len(vows)))
    tab = Tab(game.text("arcana.terms.tab"), rows)
    return TabbedList(game.text("arcana.terms"), [tab], summary=seed, empty=game.text("arcana.terms.none"))
