"""A counter comes onto the screen once it has something to count, and is explained as it comes."""

from threehearts import Game, ticks
from threehearts_edengo.rules.light import plot_here
from threehearts_edengo.rules.unlocking import frontier
from threehearts_edengo.state import Counter, garden

EXPLAINED_TICKS = round(ticks(7))
_ALL: tuple[Counter, ...] = ("glow", "mam", "soil", "light")
_KNOWN_BY_ACT = 2  # Whoever has come this far has met them all, in an older save or by a jump.


def _counts(game: Game, counter: Counter) -> bool:
    state = garden(game)
    if counter == "light":
        return any(bond.level > 1 for bond in (state.companions | state.lions).values())
    return {"glow": plot_here(game).light, "mam": state.mam, "soil": state.soil}[counter] >= 1


def being_explained(game: Game) -> Counter | None:
    return next((counter for counter, left in garden(game).counters.items() if left), None)


def tick(game: Game, ticks_passed: int, *, at_ease: bool) -> None:
    """One at a time, and never in a scene or on top of other words."""
    state = garden(game)
    if counter := being_explained(game):
        state.counters[counter] = max(0, state.counters[counter] - ticks_passed * at_ease)
    elif unknown := [counter for counter in _ALL if counter not in state.counters]:
        due = next((counter for counter in unknown if _counts(game, counter)), None)
        if frontier(game).act >= _KNOWN_BY_ACT:
            state.counters |= dict.fromkeys(unknown, 0)
        elif due and at_ease and not state.news:
            state.counters[due] = EXPLAINED_TICKS
            game.shell.play("edengo:page")
