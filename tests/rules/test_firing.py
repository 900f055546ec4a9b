"""Which rules fire, when, and in what order."""

from ruled import Ruled, count, rule, write_lab
from threehearts import Button, DeathEvent
from threehearts_rules import engine
from threehearts_world import hurt

KILL = {"killer.id": "player"}


def test_match_takes_values_lists_comparisons_and_the_fields_of_records(tmp_path):
    matches = {
        "id": KILL,
        "entity": {"entity": "night:ogre"},
        "own": {"entity": "mole"},
        "list": {"entity.id": ["night:rat", "night:ogre"], "killer": "player"},
        "nobody": {"killer.id": None},
        "record": {"entity.size": "large"},
        "number": {"entity.worth": 2},
        "limits": {"entity.worth": {"above": 2, "at_most": 30}, "entity.distance": {"below": 11}},
        "other": {"killer": {"not": "player"}},
        "scene": {"scene": "night:cellar"},
    }
    rules = [rule("on_death", id=id, match=match) for id, match in matches.items()]
    play = Ruled(tmp_path, *rules, data={"beasts": [{"id": "mole", "name": "Mole"}]})
    assert play.kill("rat").fired == ["id", "list", "number"]
    play.events.clear()
    assert play.kill("ogre", by_player=False).fired == ["entity", "nobody", "record", "limits", "other"]
    play.events.clear()
    play.game.emit(DeathEvent(play.game.spawn("lab:mole", (0, 0)), play.beast()))
    assert play.fired == ["own", "other"]


def test_a_rule_that_its_match_rules_out_is_never_visited(tmp_path, monkeypatch):
    play = Ruled(
        tmp_path,
        *(rule("on_signal", match={"name": f"s{n}"}) for n in range(200)),
        rule("on_death", {"type": "signal", "name": "s7"}),
    )
    visited, ask = [], engine._is_its_turn
    monkeypatch.setattr(engine, "_is_its_turn", lambda game, rule: visited.append(rule.id) or ask(game, rule))
    assert play.kill().fired == ["r200", "r7"]
    assert visited == ["lab:r200", "lab:r7"]
    assert play.game.hook.on_heal.get_hookimpls() == []


def test_every_counts_what_passes_match_and_when_and_outlives_a_save_and_an_edit(tmp_path):
    third = rule("on_death", match=KILL, when=[{"type": "counter", "name": "stop", "equals": 0}], every=3)
    first = rule("on_death", count("first"), once=True)
    play = Ruled(tmp_path, third, first).kill().kill(by_player=False).kill()
    assert play.counters == {"first": 1}
    play = Ruled(tmp_path, third, first, snapshot=play.game.snapshot())
    write_lab(tmp_path, third | {"then": [count(add=10)]}, first)
    assert play.reload(edited=True)
    assert play.kill().counters == {"first": 1, "n": 10}
    assert play.kill().kill().counters["n"] == 10
    assert play.kill().counters["n"] == 20


def test_chance_follows_the_seed_and_no_other_rule(tmp_path):
    def lucky(seed, *others):
        play = Ruled(tmp_path, *others, rule("on_tick", id="luck", chance=0.25), seed=seed).step(400)
        return [tick for tick, event in play.events if event.rule == "lab:luck"]

    assert 70 < len(lucky(1)) < 130
    assert lucky(1, rule("on_tick", chance=0.5)) == lucky(1) != lucky(2)


def test_time_passes_only_in_play_and_starts_again_in_each_scene(tmp_path):
    play = Ruled(
        tmp_path,
        rule("on_tick", count("interval"), interval=0.5),
        rule("on_tick", count("cooled"), cooldown=1),
        rule("on_tick", count("late", set={"event": "seconds"}), match={"seconds": {"at_least": 1.5}}, once="scene"),
        rule("on_enter", count("delayed"), delay=2.5),
    )
    assert play.step(120).counters == {"interval": 4, "cooled": 2, "late": 1.5}
    assert play.tap(Button.PAUSE).step(200).counters == {"interval": 4, "cooled": 2, "late": 1.5}
    play.game.panels.clear()
    play.game.go("night:yard")
    assert "delayed" not in play.step(140).counters
    assert play.step(20).counters["delayed"] == 1
    assert play.fired.count("r2") == 2


def test_a_delayed_rule_keeps_its_event_through_a_save(tmp_path):
    blast = {"type": "hurt", "who": "others", "within": 30, "amount": {"event": "entity.worth"}}
    rules = [
        rule("on_death", blast, {"type": "heal", "who": "killer", "amount": 5}, delay=1, match={"entity.size": "large"})
    ]
    play = Ruled(tmp_path, *rules)
    near, far = play.beast(dx=35).uid, play.beast(dx=45).uid
    play = Ruled(tmp_path, *rules, snapshot=play.kill("ogre").step(30).game.snapshot())
    play.game.player.hp = 10
    assert play.step(29).game.entities[near].hp == 50
    assert [play.step().game.entities[near].hp, play.game.entities[far].hp, play.game.player.hp] == [20, 50, 15]


def test_a_hit_is_changed_then_judged_then_answered_and_a_cancelled_one_is_not_heard(tmp_path):
    play = Ruled(
        tmp_path,
        rule("on_damage", count(add={"event": "amount"})),
        rule("on_damage", "cancel_damage", match={"lethal": True}),
        rule("on_damage", {"type": "change_damage", "add": 1, "multiply": 2}),
        rule("on_damage", count("raw", add={"event": "amount"}), order=-1),
    )
    assert [hurt(play.game, play.game.player, amount) for amount in (4, 50)] == [10, 0]
    assert play.counters == {"n": 10, "raw": 54}


def test_rules_come_after_a_mods_code_unless_that_asks_to_be_last(tmp_path):
    code = """
        from threehearts import hookimpl
        @hookimpl
        def on_damage(event):
            event.amount += 1
        @hookimpl(specname="on_damage", trylast=True)
        def last(event):
            event.amount += 100
    """
    play = Ruled(tmp_path, rule("on_damage", {"type": "change_damage", "multiply": 10}), code=code)
    assert hurt(play.game, play.beast(), 1) == 120


def test_a_mods_own_hooks_can_be_answered_with_or_without_an_event(tmp_path):
    play = Ruled(
        tmp_path,
        rule("on_catch", count("weight", add={"event": "weight"}), match={"fish": "pike"}),
        rule("on_bell", count("strokes", add={"event": "strokes"})),
    )
    for fish in ("pike", "eel"):
        play.game.emit(play.plugin("night").Caught(fish, 2.5))
    play.game.hook.on_bell(game=play.game, strokes=12)
    assert play.counters == {"weight": 2.5, "strokes": 12}


def test_a_chain_stops_at_its_depth_and_is_named(tmp_path):
    def passing(to, **fields):
        return rule("on_signal", count(), {"type": "signal", "name": to}, **fields)

    play = Ruled(
        tmp_path,
        rule("on_death", {"type": "signal", "name": "ping"}, id="start"),
        passing("pong", id="a", match={"name": "ping"}),
        passing("ping", id="b", match={"name": "pong"}),
    ).kill()
    assert play.counters == {"n": 7}
    assert play.heard("on_rule")[2].chain == ("lab:start", "lab:a")
    assert play.notices == [
        "Rules set each other off more than 8 deep, so the last was stopped: lab:start" + " > lab:a > lab:b" * 4
    ]


def test_rules_that_multiply_do_bounded_work(tmp_path):
    again = [{"type": "signal", "name": "again"}] * 8
    play = Ruled(tmp_path, rule("on_death", *again), rule("on_signal", *again)).kill()
    assert len(play.fired) <= 1 + engine.MOST_FOLLOWERS
    assert any("the limit of 1000" in notice for notice in play.notices)
    play = Ruled(tmp_path, rule("on_death", *again), rule("on_signal", *again, delay=0.01)).kill().step(5)
    assert len(play.game.snapshot().plugins["rules"].fields["pending"]) == engine.MOST_PENDING


def test_settings_serve_as_conditions_and_numbers_and_apply_at_once(tmp_path):
    settings = [
        {"id": "hard", "name": "Hard", "default": False},
        {"id": "power", "name": "Power", "default": 3},
        {"id": "mood", "name": "Mood", "default": "calm", "choices": ["calm", "wild"]},
    ]
    play = Ruled(
        tmp_path,
        rule("on_death", count("hard"), when=[{"type": "setting", "setting": "hard"}]),
        rule("on_death", count("wild"), when=[{"type": "setting", "setting": "mood", "equals": "wild"}]),
        rule("on_death", count("strong"), when=[{"type": "setting", "setting": "power", "above": 3}]),
        rule("on_death", count(set={"setting": "power", "times": {"event": "entity.worth"}, "plus": 1, "at_most": 12})),
        data={"settings": settings},
    )
    assert play.kill().counters == {"n": 7}
    play.shell.settings.plugins["lab"] = {"hard": True, "power": 9, "mood": "wild"}
    assert play.kill().counters == {"n": 12, "hard": 1, "wild": 1, "strong": 1}


def test_words_that_show_choose_and_talk(tmp_path):
    choice = {"type": "one_of", "actions": [count("heads"), count("tails")]}
    is_large = {"type": "matches", "match": {"entity.size": "large"}}
    said = {
        "type": "notice",
        "text": "{who} was worth {n}.",
        "values": {"who": "entity.name", "n": {"event": "entity.worth", "times": 0.25}},
    }
    talk = {"type": "talk", "dialogue": "night:ask"}
    readout = {
        "id": "heads",
        "text": "Heads: {n}",
        "values": {"n": {"counter": "heads"}},
        "when": [{"type": "counter", "name": "heads"}],
    }
    branch = {"type": "if", "when": [is_large], "then": [said, talk, talk], "otherwise": [choice]}
    play = Ruled(tmp_path, rule("on_death", branch), data={"readouts": [readout]})
    assert not any("Heads" in text for text in play.texts())
    for _ in range(20):
        play.kill()
    assert 0 < play.counters["heads"] == 20 - play.counters["tails"] < 20
    assert f"Heads: {play.counters['heads']:g}" in play.texts()
    assert (play.kill("ogre").notices, play.game.panels) == (["Ogre was worth 7.5."], ["story:dialogue"])
    assert play.read_on().game.snapshot().plugins["story"].fields["heard"] == {"night:ask": 1}


CRUEL = """
from threehearts import hookimpl
from threehearts_story import Action
from threehearts_world import hurt

class Cruel(Action):
    def run(self, game):
        for entity in list(game.entities.values()):
            hurt(game, entity, 5)
            entity.hp, entity.max_hp = entity.hp - 5, entity.max_hp - 5
            if entity is not game.player:
                game.despawn(entity)

@hookimpl
def add_verbs():
    return [Cruel]
"""


def test_no_action_at_all_harms_anyone_in_a_peaceful_scene(tmp_path):
    smite = {"type": "hurt", "who": "everyone", "amount": 1}
    rules = (
        rule("on_bell", smite, "cruel"),
        rule("on_damage", {"type": "change_damage", "multiply": 3}, match={"by_rule": False}),
    )
    play = Ruled(tmp_path, *rules, code=CRUEL, scene="night:cellar")
    game, beast = play.game, play.beast()
    game.hook.on_bell(game=game, strokes=1)
    assert [(one.hp, one.max_hp) for one in game.entities.values()] == [(100, 100), (50, 50)]
    assert [event.cancelled for event in play.heard("on_damage")] == [True, True]
    assert hurt(game, beast, 2) == 2

    game.go("night:yard")
    play.step().beast()
    game.hook.on_bell(game=game, strokes=1)
    assert [(one.hp, one.max_hp) for one in game.entities.values()] == [(89, 95)]


def test_an_action_that_fails_is_its_mods_fault_and_the_other_rules_go_on(tmp_path):
    code = CRUEL.replace("hurt(game, entity, 5)", "1 / 0")
    play = Ruled(tmp_path, rule("on_tick", "cruel"), rule("on_tick"), code=code, strict=False).step(3)
    assert [(fault.mod, fault.hook) for fault in play.faults.values()] == [("lab", "Cruel.run")]
    assert play.counters == {"n": 3}
