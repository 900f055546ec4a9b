"""Reads the progress that state version 1 kept in `marks` and `numbers` into the built-in activities' dataclasses.

Only the content can say whose activity a task has, so `EdengoState.migrate` lists the tasks and this finishes the job.
A mod's own activity keeps its `marks` and `numbers`.
"""

from dataclasses import fields, replace

from threehearts import Game
from threehearts_edengo.kinds.tasks import Activity, Task
from threehearts_edengo.rules.activities.act_2 import bridge, hammering, hoist, stars, station
from threehearts_edengo.rules.activities.act_3 import giving, mural, river, supper
from threehearts_edengo.rules.activities.act_4 import each_a_word, looming, name_pieces, seeing
from threehearts_edengo.rules.activities.act_4 import lantern as forest_lantern
from threehearts_edengo.rules.activities.act_5 import keep_watch, line_up, ring_bell, roll_call, standing_together
from threehearts_edengo.rules.activities.act_6 import encircle, fanning, ledger, readiness, rowing
from threehearts_edengo.rules.activities.act_6 import lantern as ferry_lantern
from threehearts_edengo.rules.activities.act_7 import photograph
from threehearts_edengo.state import OwnState, Progress, garden

# For each family of activities: its dataclass, and what version 1 called those fields that had another name.
# "marks" is the list, "marks.0" an element of it, and "people" the numbers that were keyed by a person's id.
_READINGS: tuple[tuple[type[Activity] | tuple[type[Activity], ...], type, dict[str, str]], ...] = (
    (station.Station, station.Shift, {"stepped_up_at": "stepped_up"}),
    (
        hammering.StrikeAlong,
        hammering.Song,
        {"strikes": "marks", "swung_at": "swung", "rang_at": "rang", "true_at": "true"},
    ),
    (bridge.BridgeSong, bridge.Planks, {"thrown_at": "thrown"}),
    (
        hoist.RaiseSpan,
        hoist.Span,
        {"pulls": "marks.0", "drops": "marks.1", "notch": "marks.2"}
        | {"pulled_at": "pulled", "tried_at": "tried", "dropped_at": "dropped"},
    ),
    (stars.CountStars, stars.Stargazing, {"counted": "marks", "counted_at": "counted", "pressed_at": "pressed"}),
    (giving.GivingChain, giving.Errand, {}),
    (mural.PaintMural, mural.Mural, {"cells": "marks", "taken_at": "painting"}),
    (river.LanternRiver, river.Kindling, {}),
    (supper.LayTable, supper.Table, {"served": "marks", "cook_served": "cook"}),
    (forest_lantern.RaiseLantern, forest_lantern.Beam, {"angle": "beam", "come": "people"}),
    (looming.LoomingShapes, looming.Shadows, {"met": "marks"}),
    (name_pieces.NamePieces, name_pieces.Spelling, {"joined": "marks"}),
    (seeing.GrowingSight, seeing.Sight, {}),
    (seeing.FogBank, seeing.Bank, {"start": "from"}),
    (each_a_word.EachAWord, each_a_word.Turns, {"steps": "people"}),
    ((keep_watch.KeepWatch, line_up.LineUp, ring_bell.RingBell, roll_call.RollCall), standing_together.Drone, {}),
    (keep_watch.KeepWatch, keep_watch.March, {}),
    (line_up.LineUp, line_up.Line, {}),
    (ring_bell.RingBell, ring_bell.Peal, {"struck": "marks"}),
    (roll_call.RollCall, roll_call.Roll, {}),
    (encircle.Encircle, encircle.Excuses, {}),
    (fanning.FanFire, fanning.Fire, {"heats": "marks"}),
    (ferry_lantern.CallLights, ferry_lantern.Lantern, {}),
    (ledger.Ledger, ledger.Beads, {}),
    (readiness.Muster, readiness.Asking, {"owes_list": "list"}),
    (rowing.RowTogether, rowing.Boat, {}),
    (photograph.OldPhotograph, photograph.Dust, {"gone_at": "marks"}),
)


def finish_migration(game: Game) -> None:
    """An absent mod's task waits its turn."""
    state, tasks = garden(game), game.content.of(Task)
    for id in state.unmigrated:
        if id in tasks:
            state.tasks[id] = _read(tasks[id].activity, state.tasks[id])
    state.unmigrated = [id for id in state.unmigrated if id not in tasks]


def _read(activity: Activity | None, progress: Progress) -> Progress:
    old: dict[str, object] = {
        **progress.numbers,
        **{f"marks.{index}": mark for index, mark in enumerate(progress.marks)},
        "marks": progress.marks,
        "people": {id: number for id, number in progress.numbers.items() if ":" in id},
    }
    parts = {}
    for family, model, renamed in _READINGS:
        if isinstance(activity, family):
            keys = {field.name: renamed.get(field.name, field.name) for field in fields(model)}
            parts[model.__name__] = {name: old[key] for name, key in keys.items() if key in old}
    return replace(progress, marks=[], numbers={}, _own=OwnState(parts)) if parts else progress
