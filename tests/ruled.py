"""A small game that is not Three Hearts, with rules in a mod called `lab`."""

from small_game import CODE, write_game
from support import Play, write_mod
from threehearts_rules import RulesState
from threehearts_world import die, hurt

GAME = (
    CODE
    + """
from dataclasses import dataclass
from typing import Literal
from threehearts import Event, Kind, Record, Text, hookspec

class Beast(Record):
    serves_as = "entity"
    name: Text
    size: Literal["small", "large"] = "small"
    worth: int = 0

@dataclass(frozen=True)
class Caught(Event):
    hook = "on_catch"
    fish: str
    weight: float

class Hooks:
    @hookspec
    def on_catch(self, game, event): ...
    @hookspec
    def on_bell(self, game, strokes: int): ...

@hookimpl
def add_hooks():
    return [Hooks]

@hookimpl
def add_kinds():
    return [Kind("beasts", Beast)]

@hookimpl
def peaceful_scenes():
    return ["night:cellar"]
"""
)
BEASTS = [{"id": "rat", "name": "Rat", "worth": 2}, {"id": "ogre", "name": "Ogre", "size": "large", "worth": 30}]


def count(name="n", **fields):
    return {"type": "change_counter", "name": name, **fields}


def rule(on, *then, **fields):
    return {"on": on, "then": list(then) or [count()], **fields}


def write_lab(folder, *rules, code=None, **data):
    numbered = [{"id": f"r{number}", **one} for number, one in enumerate(rules)]
    return write_mod(folder / "mods", "lab", {"rules": numbered, **data}, code, '[requires]\nnight = "*"')


def write_ruled_game(folder):
    game = write_game(folder, data={"beasts": BEASTS}, code=GAME)
    manifest = game / "mod.toml"
    manifest.write_text(manifest.read_text("utf-8").replace('endings = "*"\nmusic', "rules"), "utf-8")
    return game


class Ruled(Play):
    def __init__(self, folder, *rules, scene=None, code=None, data=None, **options):
        self.lab = write_lab(folder, *rules, code=code, **(data or {}))
        super().__init__(scene, self.lab, game=write_ruled_game(folder), **options)
        self.game.player.hp = self.game.player.max_hp = 100

    @property
    def counters(self):
        return {name.removeprefix("lab:"): value for name, value in self.game.state(RulesState).counters.items()}

    @property
    def fired(self):
        return [event.rule.removeprefix("lab:") for event in self.heard("on_rule")]

    @property
    def notices(self):
        return [notice.text for notice in self.shell.notices]

    def beast(self, name="rat", dx=10, hp=50):
        return self.game.spawn(f"night:{name}", (self.game.player.x + dx, self.game.player.y), hp)

    def kill(self, name="rat", by_player=True):
        beast = self.beast(name)
        hurt(self.game, beast, 999, self.game.player if by_player else None)
        die(self.game, beast)
        return self
