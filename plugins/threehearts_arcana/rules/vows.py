"""Climbing the ladder: taking vows, and keeping them."""

from threehearts import Game
from threehearts_arcana.kinds.chapters import Chapter
from threehearts_arcana.kinds.vows import Vow
from threehearts_arcana.rules.loadout import fit_hit_points
from threehearts_arcana.state import ArcanaState, Run


def ladder(game: Game) -> list[Vow]:
    return game.cached(ladder, lambda: sorted(game.content.of(Vow).values(), key=lambda vow: vow.rung))


def up_to(game: Game, rung: int) -> list[str]:
    return [vow.id for vow in ladder(game)[:rung]]


def vows_in_force(game: Game) -> list[Vow]:
    taken = game.state(ArcanaState).run.route.vows
    return [vow for vow in ladder(game) if vow.id in taken] if taken else []


def may_swear(run: Run) -> bool:
    """Only before the first fight, so that no vow is taken up for the last blow alone."""
    return run.room == 0 and run.stage == "approach"


def swear(game: Game, rung: int) -> None:
    state = game.state(ArcanaState)
    state.ladder.sworn, state.run.route.vows = up_to(game, rung), up_to(game, rung)
    fit_hit_points(game)
    game.shell.play("arcana:vow_taken" if rung else "arcana:unequip")


def keep_vows(game: Game, chapter: Chapter) -> list[str]:
    """The chapter has been cleared. Returns the vows that this keeps for the first time. A side chapter keeps none."""
    kept, sworn = game.state(ArcanaState).ladder.kept, [] if chapter.when else vows_in_force(game)
    new = [vow for vow in sworn if vow.id not in kept and chapter.tier >= vow.chapter]
    for vow in new:
        kept.append(vow.id)
        for action in vow.on_kept:
            game.guarded(action.run, game)
    if new:
        game.shell.play("arcana:vow_kept")
    return [vow.id for vow in new]
