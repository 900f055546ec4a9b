from ruled import Ruled, count, rule
from threehearts import Frame, Input


def test_the_tools_show_rules_their_firings_and_counters_and_follow_a_rewind(tmp_path):
    play = Ruled(
        tmp_path,
        rule("on_tick", {"type": "signal", "name": "tock"}, id="clock", interval=0.5),
        rule("on_signal", count(), id="answer", once=True),
        rule("on_death", id="idle"),
        rule("on_enter", "shake", id="first"),
    )
    tools = play.build._registry.tools(play)

    def shown():
        tools.poll(None)
        tools.draw(frame := play.game.draw())
        texts = [item.text for item in frame.layers[-1] if isinstance(item, Frame.Label)]
        return texts, {text: texts[at + 1 : at + 4] for at, text in reversed(list(enumerate(texts)))}

    for _ in range(66):
        tools.advance(Input)
    assert "lab:idle" not in shown()[0]
    tools.press("f12")
    texts, rows = shown()
    assert (rows["lab:clock"], rows["lab:idle"]) == (["on_tick", "2", "0.1"], ["on_death", "0", "–"])
    assert rows["lab:first"] == ["on_enter", "1", "1.1"]
    assert "lab:clock > lab:answer" in texts
    tools.transport.move(-20)
    assert shown()[1]["lab:clock"] == ["on_tick", "1", "0.3"]

    assert play.console.run("counters") == "lab:n: 1"
    play.console.run("counter n 5")
    play.console.run("rearm answer")
    assert play.step(30).counters == {"n": 6}
