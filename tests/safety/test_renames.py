"""An update keeps what players earned: `formerly` carries an id, and the player hears of what it does not."""

import dataclasses
from typing import Annotated, Literal, NamedTuple

import pytest
from pydantic import BaseModel, Field, TypeAdapter

from small_game import write_game
from support import CHAPTER, LEAN, NOT_THE_KINGDOM, SPIRIT, Play, build, status, write_mod
from threehearts import NO_REPEATS, Ref, Text
from threehearts.loading.build import load
from threehearts.loading.discover import Selection
from threehearts.sim.saved_ids import visit_ids
from threehearts.sim.settings import Settings
from threehearts_alchemy import count_material, set_material
from threehearts_alchemy.state import AlchemyState
from threehearts_arcana import ArcanaState, give_item, spawn_monster, teach
from threehearts_display.bindings import table_of
from threehearts_edengo import EdengoState
from threehearts_edengo.state import Bond
from threehearts_world import WorldState, hurt

DRAUGHT = "arcana:healing_draught"
PAY = {"type": "arcana:give_gold", "amount": 1000}
BOOK = """
from typing import Annotated
from pydantic import BaseModel
from threehearts import Ref, hookimpl
from threehearts_arcana import give_item

class Book(BaseModel):
    drunk: dict[str, int] = {}
    favourite: Annotated[str, Ref("items")] = ""
    note: str = ""

@hookimpl
def on_tick(game):
    if game.tick == 2:
        give_item(game, "forge:tonik", 5)
        give_item(game, "forge:brew", 2)
        book = game.state(Book)
        book.drunk, book.favourite, book.note = {"forge:tonik": 1, "forge:brew": 3}, "forge:tonik", "forge:tonik"
"""


def like(parent, id, *formerly, **fields):
    return {"id": id, "extends": parent, **({"formerly": formerly} if formerly else {}), **fields}


def warnings(play):
    return [notice.text for notice in play.shell.notices if notice.warning]


@pytest.mark.long
def test_counts_are_carried_and_summed_in_parts_that_nothing_opens(cli, mods):
    def sit(*items):
        write_mod(mods, "forge", {"items": items}, BOOK)
        done = cli("sim", "--bot", "idle", "--ticks", 5, "--profile", "p", "--mods", mods, *LEAN)
        assert done.status == 0
        return done.err, cli("profile", "show", "p", "--json").json

    sit(like(DRAUGHT, "tonik"), like(DRAUGHT, "brew"))
    said, saved = sit(like(DRAUGHT, "tonic"), like(DRAUGHT, "brew"))
    assert "set aside" in said and said.rstrip().endswith(": forge:tonik ×5")
    assert saved["arcana"]["bag"] == {"forge:tonik": 5, "forge:brew": 2}
    assert sit(like(DRAUGHT, "tonic"), like(DRAUGHT, "brew"))[0] == ""

    said, saved = sit(like(DRAUGHT, "tonic", "tonik", "brew"))
    assert (said, saved["arcana"]["bag"], "core" in saved) == ("", {"forge:tonic": 7}, False)
    assert saved["forge"] == {"drunk": {"forge:tonic": 4}, "favourite": "forge:tonic", "note": "forge:tonik"}

    oldest = cli("profile", "history", "p", "--json").json[-1]["point"]
    assert cli("profile", "restore", "p", oldest).status == 0
    assert sit(like(DRAUGHT, "tonic", "tonik", "brew"))[1]["arcana"]["bag"] == {"forge:tonic": 7}


def kingdom(new):
    """Four kinds share the id "slime", and the monster and the chapter give it up."""
    return {
        "monsters": [like(SPIRIT, "ooze", "slime") if new else like(SPIRIT, "slime")],
        "chapters": [like(CHAPTER, *(("bog", "slime") if new else ("slime",)), map="slime")],
        "maps": [like("arcana:ashen_gate", "slime")],
        "items": [like(DRAUGHT, "slime")],
    }


def test_a_fight_goes_on_through_a_reload_and_a_waiting_run_follows_too(mods):
    write_mod(mods, "forge", kingdom(new=False))
    play = Play("forge:slime", mods, without=NOT_THE_KINGDOM).read_on().give("forge:slime", 2)
    slime = play.spawn("forge:slime", dx=90)
    slime.hp = 7
    play.game.state(ArcanaState).run.drawn["forge:slime"] = 3
    away = Play(snapshot=play.step().game.snapshot(), without=NOT_THE_KINGDOM).step().game.snapshot()
    assert away.scene == "hub:room"

    write_mod(mods, "forge", kingdom(new=True))
    assert play.reload(edited=True)
    for back in (play, Play(None, mods, snapshot=away, without=NOT_THE_KINGDOM)):
        game = back.step(5).game
        state, world = game.state(ArcanaState), game.state(WorldState)
        assert (game.scene, world.scene, state.run.chapter, world.map) == (*["forge:bog"] * 3, "forge:slime")
        assert (game.entities[slime.uid].id, game.entities[slime.uid].hp) == ("forge:ooze", 7)
        assert (state.bag["forge:slime"], state.run.drawn["forge:ooze"], warnings(back)) == (2, 3, [])


def test_what_is_set_aside_comes_back_with_its_record(mods):
    whole = {"monsters": [like(SPIRIT, "slime")], "skills": [like("arcana:shard_of_recall", "hex")]}
    write_mod(mods, "forge", whole)
    play = Play(CHAPTER, mods, without=NOT_THE_KINGDOM).read_on()
    uids = {play.spawn("forge:slime", dx=dx).uid for dx in (70, 90)}
    teach(play.game, "forge:hex")
    write_mod(mods, "forge", {})
    assert play.reload(edited=True) and uids.isdisjoint(play.step().game.entities)
    assert any("forge:hex, forge:slime ×2" in text for text in play.texts())
    write_mod(mods, "forge", whole)
    assert play.reload(edited=True) and uids <= play.game.entities.keys()
    assert "forge:hex" in play.game.state(ArcanaState).skills and "core" not in play.game.snapshot().plugins


@pytest.mark.long
def test_a_cave_and_the_garden_follow(mods):
    content = build().content

    def write(new):
        def one(kind, parent=None):
            return [like(parent or next(iter(content[kind])), *(("new", "old") if new else ("old",)))]

        data = {kind: one(kind) for kind in ("spells", "cave_creatures", "lions", "goods")}
        data["materials"] = one("materials", next(id for id, m in content["materials"].items() if m.state == "solid"))
        write_mod(mods, "forge", data, manifest='[requires]\nalchemy = "*"\nedengo = "*"')

    write(new=False)
    play = Play("alchemy:expedition", mods).step(2)
    creature, (x, y) = play.spawn("forge:old"), play.game.player.position
    set_material(play.game, x, y - 30, "forge:old")
    play.give("forge:old", 4).game.state(EdengoState).lions["forge:old"] = Bond(level=6)
    play.game.state(AlchemyState).wand = ["forge:old", "forge:old"]
    write(new=True)
    game = Play(None, mods, snapshot=play.game.snapshot()).step().game
    assert (count_material(game, "forge:new"), game.entities[creature.uid].id) == (1, "forge:new")
    assert game.state(AlchemyState).wand[:2] == ["forge:new", "forge:new"]
    assert (game.state(EdengoState).bag["forge:new"], game.state(EdengoState).lions["forge:new"].level) == (4, 6)


def test_other_mods_follow_in_data_and_in_code(mods):
    drops = [{"item": "tonic", "chance": 0.5}, {"item": DRAUGHT, "chance": 0.5}]
    forge = kingdom(new=True)
    forge["items"] += [like(DRAUGHT, "tonic", "tonik"), like(DRAUGHT, "junk", "junq")]
    forge["monsters"][0]["drops"] = drops
    write_mod(mods, "forge", forge)
    fan = {
        "items": [like("forge:tonik", "double")],
        "monsters": [like(SPIRIT, "thief", drops=[{"item": "forge:tonik", "chance": 1}])],
        "doors": [like("hub:kingdom", "gate", scene="forge:slime")],
        "rules": [{"id": "pay", "on": "on_death", "match": {"entity": "forge:slime"}, "then": [PAY]}],
        "patches": [
            {"kind": "items", "id": "forge:tonik", "set": {"price": 77}},
            {"kind": "items", "id": "forge:junq", "delete": True},
        ],
    }
    write_mod(mods, "fan", fan, manifest='[requires]\nforge = "*"')
    play = Play(CHAPTER, mods, without=NOT_THE_KINGDOM).read_on()
    give_item(play.game, "forge:tonik")
    content = play.game.content
    assert status(play.build, "fan").problems == []
    assert [(id, one.price) for id, one in content["items"].items() if one.price == 77] == [
        ("forge:tonic", 77),
        ("fan:double", 77),
    ]
    assert "forge:junk" not in content["items"] and content["items"]["forge:tonik"].id == "forge:tonic"
    assert (content["monsters"]["fan:thief"].drops[0].item, content["doors"]["fan:gate"].scene) == (
        "forge:tonic",
        "forge:bog",
    )
    assert play.game.state(ArcanaState).bag == {"forge:tonic": 1}
    hurt(play.game, spawn_monster(play.game, "forge:slime", play.game.player.position), 9999)
    assert play.step().game.state(ArcanaState).gold >= 1000

    forge["items"][1:2] = [like(DRAUGHT, "tonic"), like(DRAUGHT, "elixir", "tonik")]
    write_mod(mods, "forge", forge)
    assert play.reload(edited=True) and play.game.content["monsters"]["fan:thief"].drops[0].item == "forge:elixir"


def test_patches_find_elements_keys_and_settings_by_a_former_id(mods):
    drops = [{"item": id, "chance": 0.5} for id in (DRAUGHT, "tonic")]
    forge = {
        "items": [like(DRAUGHT, "tonic", "tonik")],
        "monsters": [like(SPIRIT, id, drops=drops) for id in ("a", "b")],
        "recipes": [like("arcana:cinder_brand", "brew", materials={"tonic": 2})],
        "settings": [{"id": "hard", "formerly": ["tough"], "name": "Hard", "default": False}],
        "controls": [{"id": "quaff", "formerly": ["sip"], "name": "Quaff", "keys": ["g"]}],
    }
    patches = [
        {"kind": "monsters", "id": "forge:a", "remove": {"drops": "forge:tonik"}, "if_setting": {"forge:tough": True}},
        {"kind": "monsters", "id": "forge:b", "set": {"drops.forge:tonik.chance": 1}},
        {"kind": "monsters", "id": "*", "where": {"drops.*.item": "forge:tonik"}, "set": {"gold": 99}},
        {"kind": "recipes", "id": "forge:brew", "add": {"materials.forge:tonik": 1}},
    ]
    write_mod(mods, "forge", forge)
    write_mod(mods, "fan", {"patches": patches}, manifest='[requires]\nforge = "*"')
    chosen = {"forge": {"tough": True}, "display": {"rebound": {"forge:sip": ["h", None, None]}}}
    game = Play(None, mods, without=NOT_THE_KINGDOM, settings=Settings(plugins=chosen)).game
    a, b = (game.content["monsters"][f"forge:{id}"] for id in "ab")
    assert (len(a.drops), [drop.chance for drop in b.drops], a.gold != 99, b.gold) == (1, [0.5, 1], True, 99)
    assert game.content["recipes"]["forge:brew"].materials["forge:tonic"] == 3
    assert game.setting("forge:hard") is game.setting("forge:tough") is True
    assert (table_of(game)["forge:quaff"][0], game.button("forge:sip")) == ("h", game.button("forge:quaff"))


def test_an_id_with_two_meanings_is_refused(mods, tmp_path):
    cases = {
        "itself": ({"a": ["a"]}, 'cannot be "formerly" itself'),
        "circle": ({"a": ["b"], "b": ["a"]}, "a circle"),
        "living": ({"a": ["b"], "b": []}, '"living:b" cannot be a former id, as it is still defined at living/data'),
        "twice": ({"a": ["c"], "b": ["c"]}, '"twice:c" is a former id of "twice:a" already'),
        "thief": ({"a": ["night:ask"]}, "[conflicts]"),
        "heir": ({"a": ["gone:x"]}, None),
        "rival": ({"a": ["gone:x"]}, 'is a former id of "heir:a" already'),
        "bare": ({"a": "b"}, 'is a list of ids, like ["old_name"]'),
        "spaced": ({"a": ["b c"]}, "is a list of ids"),
        "many": ({"a": [f"x{number}" for number in range(65)]}, "over 64 former ids"),
    }
    for id, (records, _) in cases.items():
        dialogues = [like("night:ask", name) | {"formerly": former} for name, former in records.items()]
        write_mod(mods, id, {"dialogues": dialogues}, manifest='[requires]\nnight = "*"')
    built = load(Selection((mods,), game=write_game(tmp_path)), Settings(), "en")
    for id, (_, words) in cases.items():
        mod = status(built, id)
        assert mod.loaded if words is None else words in mod.reason and mod.errors[0].line > 1, (id, mod.reason)


Id = Annotated[str, Ref("items")]


class Pair(NamedTuple):
    id: Id
    label: str


@dataclasses.dataclass
class Letter:
    sort: Literal["letter"]
    about: str


@dataclasses.dataclass
class Parcel:
    sort: Literal["parcel"]
    about: Id


class Shapes(BaseModel):
    text: str
    marked: Id | None
    aliased: Id = Field(alias="other")
    seen: list[str]
    unique: Annotated[list[Id], NO_REPEATS]
    diary: list[Text]
    scores: dict[Text, int]
    names: dict[str, str]
    amounts: dict[Id, float]
    pair: Pair
    post: list[Letter | Parcel]
    inner: "list[Shapes]" = []


def test_ids_are_found_in_every_shape_of_state_and_text_is_left():
    def shapes(id, twice):
        return {
            **{"text": "a:old", "marked": id, "other": id, "seen": [id, "a:new"], "diary": ["a:old"]},
            **{"scores": {"a:old": 1}, "names": {id: "a:old"}, "pair": [id, "a:old"], "lost": ["a:old"]},
            "amounts": {"a:old": 0.5, "a:new": 0.25} if twice else {id: 0.5},
            "unique": [id, "a:new"],
            "post": [{"sort": "letter", "about": "a:old"}, {"sort": "parcel", "about": id}],
        }

    before, after = (shapes(*how) | {"inner": [shapes(*how)]} for how in (("a:old", True), ("a:new", False)))
    carried = visit_ids(TypeAdapter(Shapes).core_schema, before, lambda id, ref, count: id.replace("old", "new"))
    assert carried == after and Shapes(**carried).unique == ["a:new"]
