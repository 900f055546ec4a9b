"""How much healing a chapter allows."""

from threehearts import Game, round_half_up
from threehearts_arcana.build_state import Drink
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.terms import terms
from threehearts_arcana.state import run_of
from threehearts_world import heal, popup


def healing_of(item: Item) -> int:
    return sum(getattr(technique, "hp", 0) for technique in item.use)


def draughts_allowed(game: Game) -> int:
    return max(0, tuning(game).healing.uses + terms(game).draughts)


def draughts_left(game: Game) -> int:
    return max(0, draughts_allowed(game) - run_of(game).draughts_used)


def most_mending(game: Game) -> int:
    return round_half_up(game.player.max_hp * tuning(game).healing.mending)


def mending_left(game: Game) -> int:
    return max(0, most_mending(game) - run_of(game).mended)


def mend(game: Game, amount: int) -> None:
    """Healing by a memory, a skill or equipment. They all draw on one store."""
    if amount and (gained := heal(game, game.player, min(amount, mending_left(game)))):
        run_of(game).mended += gained
        if not mending_left(game):
            game.shell.notify(game.text("arcana.mending_spent"))


def refuse(game: Game, reason: str) -> None:
    game.shell.play("arcana:not_ready")
    popup(game, reason, game.player.x, game.player.y - 26, "#bfccdc", 0.85)


def _only_heals(game: Game, item: Item) -> bool:
    return all(figure.key == "arcana.figure.hp" for one in item.use for figure in one.figures(game, 1, 1))


def begin_drink(game: Game, item: Item) -> None:
    build = run_of(game).build
    if build.drink:
        return
    if not draughts_left(game):
        refuse(game, "arcana.no_draughts")
    elif game.player.hp >= game.player.max_hp and _only_heals(game, item):
        refuse(game, "arcana.not_hurt")
    else:
        build.drink = Drink(item.id)
        game.shell.play("arcana:uncork")


def break_off_drink(game: Game) -> None:
    """Neither the item nor the use is spent."""
    build = run_of(game).build
    if build.drink:
        build.drink = None
        refuse(game, "arcana.interrupted")
