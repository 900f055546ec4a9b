"""What 200 rules add to a headless run."""

import gc
import itertools
import time

from support import Play, build, write_mod
from threehearts_rules import RulesState

RULES, STRIDE = 200, 50
RUNS = {
    "kingdom": ("arcana:story", "arcana:chapter_2", 12_000),
    "garden": ("edengo:story", "edengo:act_1", 12_000),
    "depths": ("alchemy:explorer", "alchemy:expedition", 4000),
}
SETTINGS = [{"id": "on", "name": "On", "default": True}, {"id": "off", "name": "Off", "default": False}]
ON, OFF = ({"type": "setting", "setting": one["id"]} for one in SETTINGS)
SAME = {"type": "change_damage", "multiply": {"counter": "nothing", "plus": 1}}
SOUND = {"type": "play_sound", "sound": "ui:confirm"}


def _id(entity):
    return entity and entity.id


def _families(content):
    """Each rule, with the same test in plain Python. None changes the play, so both runs meet the same events."""
    monsters = list(content["monsters"].values())
    yield [
        ({"on": "on_death", "match": {"entity": one.id, "killer": "player"}, "every": 2, "then": [SOUND]},
         lambda e, one=one: e.entity.id == one.id and _id(e.killer) == "player")
        for one in monsters
    ]  # fmt: skip
    yield [
        ({"on": "on_damage", "match": {"target": one.id, "kind": ["attack", "status"]}, "when": [ON], "then": [SAME]},
         lambda e, one=one: e.target.id == one.id and e.kind in ("attack", "status"))
        for one in monsters
    ]  # fmt: skip
    yield [
        ({"on": "on_telegraph", "match": {"attack": attack.id}}, lambda e, attack=attack: e.attack == attack.id)
        for one in monsters
        for attack in one.attacks[:1]
    ]
    yield [
        ({"on": "on_reaction", "match": {"a": one.a, "b": one.b, "count": {"at_least": 3}}, "then": [SOUND]},
         lambda e, one=one: (e.a, e.b) == (one.a, one.b) and e.count >= 3)
        for one in content["reactions"].values()
    ]  # fmt: skip
    yield [
        ({"on": "on_damage", "match": {"source": "player", "amount": {"above": least}}},
         lambda e, least=least: _id(e.source) == "player" and e.amount > least)
        for least in range(10, 130, 10)
    ]  # fmt: skip
    yield [({"on": hook, "when": [OFF]}, lambda e: False) for hook in ("on_damage", "on_death", "on_heal") * 3]
    yield [
        ({"on": "on_death", "match": {"entity.type": type}},
         lambda e, type=type: any((one.id, one.type) == (e.entity.id, type) for one in monsters))
        for type in ("normal", "elite", "boss")
    ]  # fmt: skip
    yield [({"on": "on_good", "match": {"good": id}}, lambda e, id=id: e.good == id) for id in content["goods"]]
    yield [({"on": "on_awaken", "match": {"subject": id}}, lambda e, id=id: e.subject == id) for id in content["lions"]]
    yield [
        ({"on": "on_feat", "match": {"feat": feat}}, lambda e, feat=feat: e.feat == feat) for feat in ("dash", "cast")
    ]
    yield [({"on": "on_tick", "interval": seconds}, None) for seconds in (0.5, 1, 1, 2, 2, 5, 5, 10, 30, 60)]
    yield [({"on": "on_tick", "match": {"player.hp_share": {"below": 0.25}}, "cooldown": 10}, None)]


def _rules():
    mixed = filter(None, itertools.chain.from_iterable(itertools.zip_longest(*_families(build().content))))
    chosen = {f"r{number}": pair for number, pair in enumerate(itertools.islice(mixed, RULES))}
    assert len(chosen) == RULES
    records = [
        {**rule, "id": id, "then": [{"type": "change_counter", "name": id}, *rule.get("then", ())]}
        for id, (rule, _) in chosen.items()
    ]
    return records, chosen


def _play_side_by_side(folder, bot, scene, ticks):
    """They take turns, so that a change in the machine's pace falls on both alike."""
    plays, spent = [Play(scene, folder, seed=1), Play(scene, seed=1)], [0.0, 0.0]
    for play in plays:
        play.use_bot(bot)
        play.step(10)  # The cave is made in the background, and its kernel compiled.
    gc.collect()
    gc.freeze()
    for turn in range(ticks // STRIDE):
        for side in (0, 1) if turn % 2 else (1, 0):
            began = time.process_time()
            plays[side].step(STRIDE)
            spent[side] += time.process_time() - began
    return plays, spent


def _firings(ruled, plain, chosen):
    """Checks that the play was the same, and that each rule fired as often as its events say."""
    assert ruled.game.player.position == plain.game.player.position
    assert [tick for tick, one in ruled.events if one.hook != "on_rule"] == [
        tick for tick, one in plain.events if one.hook != "on_rule"
    ]
    counters = ruled.game.state(RulesState).counters
    for id, (rule, fits) in chosen.items():
        if fits:
            due = sum(map(fits, plain.heard(rule["on"]))) // rule.get("every", 1)
            assert counters.get(f"many:{id}", 0) == due, f"{rule} did not fire {due} times"
    assert len(counters) >= 10, "hardly any rule fired"
    return sum(counters.values())


def rules(folder):
    """The processor time of a tick with 200 rules, against none, with a bot playing each realm."""
    records, chosen = _rules()
    needs = "[requires]\n" + "".join(f'{id} = "*"\n' for id in ("arcana", "edengo", "alchemy"))
    write_mod(folder, "many", {"settings": SETTINGS, "rules": records}, manifest=needs)
    details, totals = {}, [0.0, 0.0]
    for name, run in RUNS.items():
        plays, spent = _play_side_by_side(folder, *run)
        details[name] = {"ratio": spent[0] / spent[1], "firings": _firings(*plays, chosen)}
        totals = [total + seconds for total, seconds in zip(totals, spent, strict=True)]
    ticks = sum(ticks for _, _, ticks in RUNS.values())
    return totals[0] * 1000 / ticks, totals[1] * 1000 / ticks, details
