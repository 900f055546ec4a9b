"""An activity's own state, saves of state version 1, and what a mod may write.

Release 0.1.0 wrote `saves_0.1.0.json.xz`: for each sort of set piece, a save that the story bot made in the middle of
it, and the tick at which that release's bot then finished it.
"""

import copy
import json
import lzma
from dataclasses import asdict, dataclass, field
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from garden import VILLAGE, Garden
from support import write_mod
from threehearts import Snapshot
from threehearts_edengo import Look, Progress, gathered_light, is_done
from threehearts_edengo.rules.activities.act_4.seeing import Sight

OLD = json.loads(lzma.decompress((Path(__file__).parent / "saves_0.1.0.json.xz").read_bytes()))
FOG_BANK = "edengo:forest_first_bank"
# The ticks by which a set piece is itself longer than in 0.1.0.
LONGER_BY = {
    "edengo:hill_line": -2,  # The gardener eases into each place, and so sets out for the next from its middle.
    "edengo:ferry_lantern": 169,  # The breath is held after the last light.
    "edengo:sky_photograph": 4,  # The mist lies lower, and the hand has further to go.
}
NEEDS_THE_GARDEN = '[requires]\nedengo = "*"'
KNOCKING = """
from threehearts import Button, Input, hookimpl
from threehearts_edengo import Activity

class Knock(Activity):
    def holds_player(self, game, progress):
        return True

    def tick(self, game, progress):
        if game.pressed(Button.INTERACT):
            progress.marks.append(7)
            progress.numbers["knocks"] = progress.numbers.get("knocks", 0) + 1
        return len(progress.marks) >= 3

    def demonstrate(self, game, progress):
        return Input(buttons=Button.INTERACT.value * (game.tick % 2))

@hookimpl
def add_verbs():
    return [Knock]
"""


@dataclass
class Basket:
    eggs: list[int] = field(default_factory=list)
    full: bool = False


def opened(save, *mods):
    return Garden(None, *mods, snapshot=Snapshot.model_validate_json(json.dumps(save)))


def fields_of(save):
    return save["plugins"]["edengo"]["fields"]


def saved_and_read(progress):
    adapter = TypeAdapter(Progress)
    return adapter.validate_json(adapter.dump_json(progress))


def test_own_state_comes_back_from_a_save_and_looking_at_it_saves_nothing():
    progress, adapter = Progress(), TypeAdapter(Progress)
    basket = progress.own(Basket)
    assert adapter.dump_json(progress) == adapter.dump_json(Progress())
    basket.eggs.append(2)
    assert saved_and_read(saved_and_read(progress)).own(Basket) == Basket([2])


def test_own_state_that_no_longer_fits_its_class_starts_from_the_defaults():
    progress = TypeAdapter(Progress).validate_python({"_own": {"Basket": {"eggs": "many"}}})
    assert progress.own(Basket) == Basket()


@pytest.mark.parametrize("task", [task for task in OLD if task != FOG_BANK])
@pytest.mark.long
def test_a_set_piece_saved_by_0_1_0_goes_on_from_where_it_was(task):
    play = opened(OLD[task]["save"])
    assert (play.state.unmigrated, [id for id, one in play.state.tasks.items() if one.marks or one.numbers]) == ([], [])
    play.game.draw()
    play.use_bot("edengo:story")
    play.until(lambda: play.state.tasks[task].stage != "doing")
    assert (play.game.tick, play.faults) == (OLD[task]["finished_at"] + LONGER_BY.get(task, 0), {})


def test_a_fog_bank_saved_by_0_1_0_parts_at_the_light_that_it_asked_for_then():
    play = opened(OLD[FOG_BANK]["save"])
    play.game.panels.clear()
    assert (gathered_light(play.step(100).game), play.state.tasks[FOG_BANK].amount) == (69, 0)
    next(iter(play.state.lions.values())).level += 1
    play.drive(lambda: None, lambda: play.state.tasks[FOG_BANK].stage != "doing", 600)


def test_a_save_of_0_1_0_keeps_its_bonds_and_the_gates_that_it_had_opened():
    save = OLD["edengo:ferry_lantern"]["save"]
    play, old = opened(save).step(20), fields_of(save)
    for id, bond in (old["companions"] | old["lions"]).items():
        now = (play.state.companions | play.state.lions)[id]
        assert (now.level, now.points) == (bond.get("level", 1), bond.get("points", 0))
    assert all(is_done(play.game, gate) for gate in (FOG_BANK, "edengo:forest_second_bank", "edengo:ferry_muster"))


def test_a_task_that_runs_beside_the_story_is_migrated_too():
    save = OLD["edengo:forest_words"]["save"]
    old = fields_of(save)["tasks"]["edengo:forest_sight"]["numbers"]
    assert asdict(opened(save).state.tasks["edengo:forest_sight"].own(Sight)) == old


def test_a_mods_own_activity_keeps_its_marks_and_numbers_and_teaches_the_bot(mods):
    task = {"id": "door", "region": "edengo:act_2", "activity": "knock"}
    write_mod(mods, "visit", {"tasks": [task]}, KNOCKING, NEEDS_THE_GARDEN)
    save = copy.deepcopy(OLD["edengo:fields_span"]["save"])
    fields_of(save)["tasks"]["visit:door"] = {"stage": "doing", "marks": [5, 6], "numbers": {"knocks": 2}}
    fields_of(save)["tasks"]["edengo:fields_span"]["stage"] = "done"
    without_it = opened(save)
    assert without_it.state.unmigrated == ["visit:door"]
    play = opened(without_it.game.snapshot().model_dump(mode="json"), mods)
    play.use_bot("edengo:story")
    progress = play.until(lambda: is_done(play.game, "visit:door"), 2000).state.tasks["visit:door"]
    assert (progress.marks, progress.numbers, play.state.unmigrated) == ([5, 6, 7], {"knocks": 3}, [])


def test_a_wrong_colour_in_an_old_save_is_dropped():
    save = copy.deepcopy(OLD["edengo:fields_span"]["save"])
    fields_of(save)["look"] |= {"hair": "red", "clothes": "#102030"}
    look = opened(save).state.look
    assert (look.hair, look.clothes) == (Look().hair, "#102030")


@pytest.mark.parametrize("part", ["hair", "clothes"])
def test_a_mod_that_writes_a_wrong_colour_is_the_one_blamed(mods, part):
    code = f"""
    from threehearts import hookimpl
    from threehearts_edengo import EdengoState

    @hookimpl
    def on_tick(game):
        if game.tick == 5:
            game.state(EdengoState).look.{part} = "red"
    """
    write_mod(mods, "dye", code=code, manifest=NEEDS_THE_GARDEN)
    play = Garden(VILLAGE, mods, strict=False)
    play.step(10).game.draw()
    play.step(2).game.snapshot()
    assert ({fault.mod for fault in play.faults.values()}, play.state.look) == ({"dye"}, Look())
