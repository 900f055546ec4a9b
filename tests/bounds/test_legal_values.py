"""Whatever loads can be played, with no fault and with bounded work.

BOUNDS_CASES, BOUNDS_SEED and BOUNDS_PATIENCE make the long form a hunt. BOUNDS_ONLY keeps it to the models so named.
"""

import json
import os
import random

import pytest

from bounds.trial import Bench, TooMuchWork
from bounds.uses import CAVE, CHAPTER, GARDEN, HUB, USES, Player
from bounds.values import Values, fields_of
from threehearts import Button
from threehearts.content.limits import measure, wild_numbers
from threehearts_hub import door_position
from threehearts_hub.state import HubState
from threehearts_rules.damage_actions import OnTheHit
from threehearts_story import Action, Condition

_TRIES = 12


class Hunt:
    def __init__(self, folder):
        self.bench = Bench(folder)
        self.values = Values(self.bench.build, self.bench.verbs)
        self.models = self.values.models(self.bench.kinds)

    def patch(self, chance, model, name):
        """It sets that field, and perhaps others, in one place where such a model stands or could."""
        values, fields = self.values, fields_of(model)
        names = {name, *chance.sample(list(fields), min(len(fields), chance.choice((0, 0, 1, 2))))} - {None}
        drawn = {name: values.field(chance, fields[name]) for name in sorted(names)}
        if model in values.words and (not values.places[model] or not drawn or chance.random() < 0.25):
            places = values.places[values.words[model][0]]
            in_rules = [place for place in places if place[0] == "rules"]
            kind, id, path, _ = chance.choice(in_rules if issubclass(model, OnTheHit) else places)
            return {"kind": kind, "id": id, "set": {".".join(path): values.instance(chance, model) | drawn}}
        kind, id, path, _ = chance.choice(values.places[model])
        return {"kind": kind, "id": id, "set": {".".join((*path, name)): value for name, value in drawn.items()}}

    def run(self, seed, model, name, patience=1):
        """Returns whether a patch was found that loads, and what went wrong in playing it."""
        chance = random.Random(f"{seed} {model.__module__} {model.__name__} {name}")
        for _ in range(_TRIES):
            patch = self.patch(chance, model, name)
            if built := self.bench.patched(patch):
                try:
                    Player(built, chance, patience).try_out(patch["kind"], patch["id"])
                except (Exception, TooMuchWork) as error:
                    if self.bench.load(patch) is None:
                        continue
                    error.add_note(f"Seed {seed}, {model.__name__}.{name}: {json.dumps(patch)[:600]}")
                    raise
                return True
        return False

    def run_any_field(self, seed, model):
        names = random.Random(seed).sample(list(fields_of(model)), len(fields_of(model))) or [None]
        assert any(self.run(seed, model, name) for name in names), f"no {model.__name__} that was drawn loads"


@pytest.fixture(scope="module")
def hunt(tmp_path_factory):
    return Hunt(tmp_path_factory.mktemp("mods"))


@pytest.mark.long
def test_every_kind_has_a_use_and_every_field_can_be_drawn(hunt):
    assert set(USES) == set(hunt.bench.kinds)
    chance = random.Random(0)
    for model in hunt.models:
        assert hunt.values.places[model] or model in hunt.values.words, f"no built-in record has a {model}"
        for name in fields_of(model):
            assert hunt.patch(chance, model, name)["set"]


def test_the_built_in_records_keep_the_limits_that_a_load_does_not_hold_them_to(hunt):
    content = hunt.bench.build.content
    for kind, records in content.items():
        for id, record in records.items():
            assert measure(content._explain.args[0].by_kind[kind][id].raw)[1] is None
            assert list(wild_numbers(record)) == []


@pytest.mark.long
def test_every_kind_and_family_of_words_can_be_played_with_a_wild_field(hunt):
    chance = random.Random(0)
    for model in (
        *hunt.bench.kinds.values(),
        *(chance.choice([*known.values()]) for known in hunt.bench.verbs.values()),
    ):
        hunt.run_any_field(0, model)


@pytest.mark.parametrize("scene", [HUB, CHAPTER, GARDEN, CAVE, "endings:ending"])
@pytest.mark.long
def test_every_condition_and_action_is_safe_in_every_realm(hunt, scene):
    """A dialogue can be played anywhere."""
    chance, player = random.Random(scene), Player(hunt.bench.build, random.Random(0), 1).enter(scene)
    for model in (*hunt.bench.verbs[Condition].values(), *hunt.bench.verbs[Action].values()):
        drawn = (hunt.bench.word(model, hunt.values.instance(chance, model)) for _ in range(_TRIES))
        word = next(filter(None, drawn))
        player.do(word.run if isinstance(word, Action) else word.holds, player.game)
        player.play.step().look()
        if player.game.scene != scene:
            player.finish().enter(scene)
        player.game.panels.clear()
    player.finish()


@pytest.mark.parametrize("every", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_door_may_name_any_panel(hunt, every):
    for panel in hunt.bench.build._rules.panels if every else ("arcana:shop_question", "hub:nothing"):
        owner = panel.partition(":")[0]
        scene = next((scene for scene in hunt.bench.build.scenes if scene.startswith(owner)), HUB)
        built = hunt.bench.patched({"kind": "doors", "id": "hub:garden", "set": {"panel": panel, "scene": scene}})
        player = Player(built, random.Random(0), 1).enter(HUB)
        player.stand(door_position(player.game, "hub:garden")).play.step(1, Button.INTERACT).look()
        assert player.game.state(HubState).door == "hub:garden"
        player.wander(18)


@pytest.mark.long
def test_every_word_can_be_played_with_a_wild_field(hunt):
    for model in hunt.values.words:
        hunt.run_any_field(0, model)


@pytest.mark.long
def test_many_wild_fields_can_be_played(hunt):
    cases, seed, patience = (
        int(os.environ.get(f"BOUNDS_{name}", usual)) for name, usual in (("CASES", 60), ("SEED", 1), ("PATIENCE", 1))
    )
    only = os.environ.get("BOUNDS_ONLY", "").split()
    fields = [(model, name) for model in hunt.models for name in fields_of(model) if not only or model.__name__ in only]
    random.Random(seed).shuffle(fields)
    played = sum(hunt.run(f"{seed}.{case}", *fields[case % len(fields)], patience) for case in range(cases))
    assert played > cases * 0.8
