"""A mod that adds one of everything, through public names alone."""

import pytest

from support import Play, build, status, write_mod
from threehearts import Button
from threehearts_story import talk
from threehearts_world import tile_middle

CODE = """
from dataclasses import dataclass
from pydantic import BaseModel
from threehearts import Bot, Button, Event, Input, Kind, Panel, Record, Scene, Text, hookimpl, hookspec
from threehearts_story import Action, Condition

class Fish(Record):
    name: Text
    weight: int = 1

class Creel(BaseModel):
    weight: int = 0

@dataclass(frozen=True)
class Caught(Event):
    hook = "on_catch"
    fish: str

class Specs:
    @hookspec
    def on_catch(self, game, event): ...

class CreelOver(Condition):
    weight: int
    def holds(self, game): return game.state(Creel).weight > self.weight

class Spill(Action):
    def run(self, game): game.state(Creel).weight = 0

class Explode(Action):
    def run(self, game): raise ValueError("boom")

def tick(game):
    if game.pressed(Button.ATTACK):
        game.emit(Caught("pond:carp"))
        game.open("pond:brag")

@hookimpl
def add_hooks(): return [Specs]
@hookimpl
def add_kinds(): return [Kind("fish", Fish)]
@hookimpl
def add_verbs(): return [CreelOver, Spill, Explode]
@hookimpl
def add_scenes(): return [Scene("shore", lambda game: None, tick, lambda game, frame: frame.text("Shore", 0, 0))]
@hookimpl
def add_panels():
    return [Panel("brag", lambda game: game.finish("cleared"), lambda game, frame: frame.text("A carp!", 0, 0))]
@hookimpl
def add_bots(): return [Bot("angler", lambda seed: lambda game: Input(buttons=Button.ATTACK if game.tick == 5 else 0))]
@hookimpl
def on_catch(game, event): game.state(Creel).weight += game.content["fish"][event.fish].weight
@hookimpl
def on_draw(game, frame): frame.text(f"{game.state(Creel).weight} kg", 0, 0)
"""
DATA = {
    "fish": [{"id": "carp", "name": "Carp", "weight": 3}],
    "doors": [{"id": "jetty", "extends": "hub:garden", "scene": "shore", "position": [15, 12]}],
    "dialogues": [
        {
            "id": "spill",
            "lines": [
                {
                    "text": "?",
                    "choices": [
                        {
                            "text": "Spill it",
                            "when": [{"type": "creel_over", "weight": 2}],
                            "actions": ["explode", "spill"],
                        },
                        {"text": "Leave"},
                    ],
                }
            ],
        }
    ],
}


@pytest.fixture
def pond(mods):
    write_mod(mods, "pond", DATA, CODE, manifest='[requires]\nhub = "*"')
    return mods


def test_a_realm_of_a_mods_own(pond):
    play = Play(None, pond, strict=False)
    play.game.player.position = tile_middle(15, 12)
    assert play.tap().texts() == ["Shore", "0 kg"]
    assert play.step(1, Button.ATTACK).texts() == ["Shore", "3 kg", "A carp!"]
    assert (play.step().game.scene, play.game.outcome) == ("hub:room", "cleared")
    talk(play.game, "pond:spill")
    assert "Spill it" in play.step(5).texts()
    assert "0 kg" in play.tap().texts()
    assert list(play.faults) == [("pond", "Explode.run")]
    talk(play.game, "pond:spill")
    assert "Spill it" not in play.step(5).texts()


def test_another_mod_patches_its_kind_and_hears_its_hook(cli, pond):
    code = "from threehearts import hookimpl\n@hookimpl\ndef on_catch(event):\n    print('heard', event.fish)"
    write_mod(
        pond,
        "bait",
        {"patches": [{"kind": "fish", "id": "pond:carp", "multiply": {"weight": 1.5}}]},
        code,
        '[requires]\npond = "*"',
    )
    result = cli("sim", "--bot", "pond:angler", "--scene", "pond:shore", "--mods", pond, "--profile", "p")
    assert ("heard pond:carp" in result.out, result.summary["outcome"]) == (True, "cleared")
    assert cli("profile", "show", "p", "--json").json["pond"] == {"weight": 5}


def test_its_verbs_are_checked_like_any(pond):
    write_mod(
        pond,
        "user",
        {"dialogues": [{"id": "d", "lines": [{"text": "x", "actions": ["pond:spil"]}]}]},
        manifest='[requires]\npond = "*"',
    )
    assert 'Did you mean "pond:spill"?' in status(build(pond), "user").reason
