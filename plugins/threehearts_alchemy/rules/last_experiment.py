"""The last experiment. The still wants certain reactions, and the notes of earlier guesses are enough to tell which."""

import math
from collections.abc import Sequence
from itertools import combinations

from threehearts import Button, Entity, Game, ticks
from threehearts_alchemy.kinds.dangers import LastExperiment
from threehearts_alchemy.kinds.materials import reaction_between
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import CELL, METRE, Place
from threehearts_alchemy.rules.bodies import middle_of
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.state import Expedition
from threehearts_alchemy.trial_state import Note, Trial
from threehearts_ui import Rect
from threehearts_world import show_effect

MOST_NOTES = 4  # that others have left
POURS_FOR, JUDGED_AFTER = 96, 150  # ticks
_FIRST_TAP, _TAP_GAP, _TAP_REACH = 72, 32, 14
_POURS_EVERY, _POURED = 4, 9
_WALL = 8


def is_near_the_still(run: Expedition, entity: Entity) -> bool:
    return abs(entity.y - run.goal[1]) < 8 * METRE and abs(entity.x - run.goal[0]) < 14 * METRE


def taps_of(run: Expedition, rules: LastExperiment) -> list[tuple[str, Place]]:
    """Each material, with the foot of its tap. They stand on both sides of the still."""
    x, y = run.goal
    return [
        (id, (x + (_FIRST_TAP + index // 2 * _TAP_GAP) * (1 if index % 2 else -1), y))
        for index, id in enumerate(dict.fromkeys(rules.taps))
    ]


def tap_at(run: Expedition, rules: LastExperiment, entity: Entity) -> tuple[str, Place] | None:
    near = (tap for tap in taps_of(run, rules) if abs(tap[1][0] - entity.x) < _TAP_REACH)
    return next(near, None) if abs(entity.y - run.goal[1]) < 2.5 * METRE else None


def crucible_of(run: Expedition) -> Rect:
    """The hollow under the still."""
    return Rect(run.goal[0] - 2.5 * METRE, run.goal[1] + METRE, 5 * METRE, 2.25 * METRE)


def fits(pair: Sequence[str], notes: Sequence[Note]) -> bool:
    return all(len({*pair} & {*note.pair}) == note.right for note in notes)


def all_pairs(rules: LastExperiment) -> list[list[str]]:
    return [list(pair) for pair in combinations(sorted(set(rules.taps)), 2)]


def reacting_pairs(game: Game, rules: LastExperiment) -> list[list[str]]:
    return [pair for pair in all_pairs(rules) if reaction_between(game, *pair)]


def set_up(game: Game, run: Expedition) -> None:
    if tuning(game).last_experiment:
        run.trial = Trial()
        _drain(game, run)


def _drain(game: Game, run: Expedition) -> None:
    """It mends the walls too, so that no digging can spoil the experiment for good."""
    inside, matter = crucible_of(run), matter_of(game)
    walls = Rect.from_edges(inside.left - _WALL, inside.top - _WALL, inside.right + _WALL, inside.bottom + _WALL)
    if rock := game.content["depth_bands"].get(run.band_tops[-1][0]):
        matter.fill(walls, rock.rock)
    matter.fill(inside, None)


def pose(game: Game, trial: Trial, rules: LastExperiment) -> None:
    """Pick the next pair, and notes that leave no other."""
    chance, pairs = game.random("alchemy:experiment"), reacting_pairs(game, rules)
    if not pairs or trial.drops >= rules.drops:
        trial.done = True
        return
    trial.wanted, trial.notes = chance.choice([pair for pair in pairs if pair not in trial.found] or pairs), []
    notes = [Note(pair, len({*pair} & {*trial.wanted})) for pair in pairs if pair != trial.wanted]
    chance.shuffle(notes)
    left = all_pairs(rules)
    while len(trial.notes) < MOST_NOTES:
        leaves = [(note, count) for note in notes if (count := sum(fits(pair, [note]) for pair in left)) < len(left)]
        if not leaves:
            break
        # A guess that was half right takes more thought, so each later drop starts with more of those.
        best, _ = min(leaves, key=lambda one: (len(trial.notes) < trial.drops and not one[0].right, one[1]))
        trial.notes.append(best)
        left = [pair for pair in left if fits(pair, [best])]


def tick_experiment(game: Game, run: Expedition, entity: Entity, clock: int) -> None:
    if (trial := run.trial) is None or trial.done or not (trial.mixed or is_near_the_still(run, entity)):
        return
    if (rules := tuning(game).last_experiment) is None:
        trial.done = True
        return
    if not (trial.wanted and {*trial.wanted} <= {*rules.taps} and reaction_between(game, *trial.wanted)):
        pose(game, trial, rules)  # The first, or one that an edit has made impossible.
    if not {*trial.running} <= {*rules.taps}:
        trial.running, trial.mixed, trial.backlash = [], 0, None
    if len(trial.running) == 2:
        _mix(game, run, trial, rules, entity, clock)
    elif game.pressed(Button.INTERACT) and (tap := tap_at(run, rules, entity)):
        trial.running = sorted({*trial.running} ^ {tap[0]})
        game.shell.play("alchemy:valve")
        if len(trial.running) == 2:
            _drain(game, run)


def _pour_both(game: Game, trial: Trial, at: Place, cells: int) -> None:
    """Side by side, since a pour takes the place of any gas that it meets."""
    for side, id in zip((-1, 1), trial.running, strict=True):
        matter_of(game).pour(at[0] + side * (math.isqrt(cells) // 2 + 0.5) * CELL, at[1], id, cells, forceful=False)


def _mix(game: Game, run: Expedition, trial: Trial, rules: LastExperiment, entity: Entity, clock: int) -> None:
    inside = crucible_of(run)
    trial.mixed += 1
    if trial.mixed < POURS_FOR and trial.mixed % _POURS_EVERY == 0:
        _pour_both(game, trial, (run.goal[0], inside.bottom - 2 * CELL), _POURED)
    elif trial.mixed == JUDGED_AFTER:
        _judge(game, run, trial, rules, clock)
        trial.backlash = middle_of(game, entity) if trial.verdict in ("miss", "spoilt") else None
    if trial.mixed >= JUDGED_AFTER + (ticks(rules.warning) if trial.backlash else 0):
        if trial.backlash:
            _pour_both(game, trial, trial.backlash, rules.backlash_cells)
            show_effect(game, "alchemy:splatter", *trial.backlash)
        trial.running, trial.mixed, trial.backlash = [], 0, None


def _judge(game: Game, run: Expedition, trial: Trial, rules: LastExperiment, clock: int) -> None:
    guess, at, trial.judged_at = trial.running, (run.goal[0], run.goal[1] - 2.5 * METRE), clock
    if not reaction_between(game, *guess):
        trial.verdict = "inert"
        game.shell.play("alchemy:fizzle")
        return
    if guess == sorted(trial.wanted):
        trial.verdict, trial.drops = "drop", trial.drops + 1
        trial.found.append(guess)
        pose(game, trial, rules)
    elif sum(note.own for note in trial.notes) < rules.misses:
        trial.verdict = "miss"
        trial.notes.append(Note(guess, len({*guess} & {*trial.wanted}), own=True))
    else:
        trial.verdict, trial.drops, trial.found = "spoilt", 0, []
        pose(game, trial, rules)
    show_effect(game, "alchemy:distilled" if trial.verdict == "drop" else "alchemy:still_coughs", *at)
