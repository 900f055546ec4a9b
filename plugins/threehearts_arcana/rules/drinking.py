"""The moment that a healing item takes."""

from threehearts import Game, ticks
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.bag import consume
from threehearts_arcana.rules.healing import break_off_drink
from threehearts_arcana.rules.statuses import is_helpless
from threehearts_arcana.state import Run


def update_drink(game: Game, run: Run, passed: float) -> None:
    drink, hero = run.build.drink, run.hero
    if drink is None:
        return
    if hero.mode == "down" or (drink.age and hero.mode == "dashing") or is_helpless(game, hero):
        break_off_drink(game)
    elif hero.mode == "free":  # A swing or a dash that was under way is finished first.
        drink.age += passed
        if drink.age >= ticks(tuning(game).healing.seconds):
            run.build.drink = None
            run.draughts_used += consume(game, drink.item)
