import pytest

from support import Play
from threehearts import Button, Frame
from threehearts_edengo.kinds.tasks import Task, tasks_of
from threehearts_edengo.rules.activities.act_4.each_a_word import LED, SPOKEN, WAITING
from threehearts_edengo.rules.activities.act_4.looming import Shadows
from threehearts_edengo.rules.activities.act_4.name_pieces import Spelling
from threehearts_edengo.rules.activities.act_4.seeing import Bank
from threehearts_edengo.rules.bonds import deepen, gathered_light
from threehearts_edengo.rules.interacting import offered
from threehearts_edengo.rules.light import has_bloomed, sight
from threehearts_edengo.rules.task_flow import holds_player, open_what_is_due
from threehearts_edengo.rules.waking import body_of, clearness, join, position_of
from threehearts_edengo.state import Bond, Progress, Walker, garden
from threehearts_edengo.view.fog import draw_fog, fog_here
from threehearts_world import tile_middle

WITHOUT = ("arcana", "alchemy")


class Forest(Play):
    """The forest, with its story told up to one task."""

    def __init__(self, name, snapshot=None):
        super().__init__("edengo:act_4", without=WITHOUT, snapshot=snapshot)
        self.name, self.task = name, self.game.content.of(Task)[f"edengo:forest_{name}"]
        self.activity = self.task.activity
        if snapshot:
            return
        for task in tasks_of(self.game, "edengo:act_4"):
            if task is self.task:
                break
            if task.id != "edengo:forest_sight":
                progress = garden(self.game).tasks[task.id] = Progress("done")
                if task.activity:
                    task.activity.begin(self.game, progress)
                    task.activity.skip(self.game, progress)
        open_what_is_due(self.game)
        self.until(lambda: self.progress.stage == "doing")
        self.listen()

    @property
    def progress(self):
        return garden(self.game).tasks[self.task.id]

    def listen(self):
        while self.game.paused:
            self.tap()

    def stand(self, x, y, ticks=2):
        self.game.player.position = x, y
        self.step(ticks)

    def press_at(self, x, y):
        self.stand(x, y)
        self.tap()

    def take(self, letter):
        self.step(70)
        index = [piece.sprite for piece in self.activity.pieces].index(f"edengo:forest_letter_{letter}")
        self.press_at(self.progress.motes[index].x, self.progress.motes[index].y)

    def restored(self):
        again = Forest(self.name, self.game.snapshot())
        assert again.progress == self.progress
        return again

    def totals(self):
        return garden(self.game).mam, garden(self.game).soil


def test_a_fog_bank_waits_for_its_light_and_the_steps_of_sight_are_seen_to_come():
    play = Forest("first_bank")
    game, before = play.game, sight(play.game)
    play.step(120)
    assert (play.progress.stage, len(fog_here(game).banks)) == ("doing", 1)
    for id, bond in garden(game).lions.items():
        if gathered_light(game) < play.progress.own(Bank).need:
            bond.cares = {"talk": 1, "play": 1, "gift": 1}
            deepen(game, id, 20)
    play.step(5)
    assert before < fog_here(game).sight < sight(game)
    assert any("see further" in text for text in play.texts())
    play = play.restored()
    play.step(90)
    assert (play.progress.stage, fog_here(play.game).banks) == ("closing", [])


def test_the_fog_is_one_picture_that_is_clear_at_the_gardener_and_thick_far_off():
    play, frame = Forest("arrive"), Frame()
    frame.look(play.game.player.x - 320, play.game.player.y - 180)
    draw_fog(play.game, frame)
    (picture,) = [item for layer in frame.layers for item in layer]
    alpha = picture.paint()[..., 3]
    assert alpha[86, 160] < 10 and alpha[:20].min() > 160


def test_a_glimmer_moves_on_only_when_it_is_caught_up_with():
    play = Forest("arrive")
    first, second = (tile_middle(*halt.at) for halt in play.activity.halts[:2])
    play.stand(*second, 30)
    assert play.progress.amount == 0
    play.stand(*first, 60)
    assert (play.restored().progress.amount, position_of(play.game, "edengo:dodum")) == (1, second)


def test_the_shapes_are_met_in_any_order():
    play = Forest("shapes")
    for shape in reversed(play.activity.shapes):
        assert play.progress.stage == "doing"
        play.stand(*tile_middle(*shape.at))
        play.listen()
    play.step(2)
    assert (play.progress.own(Shadows).met, play.progress.stage) == ([2, 1, 0], "done")


def test_dodum_is_reached_only_by_an_unbroken_chain_and_clears_on_the_way_back():
    play = Forest("chain")
    (x, y), lost = tile_middle(*play.activity.start), tile_middle(*play.activity.lost_at)
    play.press_at(*lost)
    assert (play.progress.amount, play.progress.motes, play.game.paused) == (0, [], False)
    for link in range(1, 6):
        play.press_at(x + link * 70, y)
    play = play.restored()
    play.stand(*lost)
    play.listen()
    alphas = []
    for mote in reversed(play.progress.motes):
        assert play.progress.stage == "doing"
        play.stand(mote.x, mote.y)
        alphas.append(play.game.component(body_of(play.game, "edengo:dodum"), Walker).alpha)
    assert (play.progress.stage, alphas[-1], len(set(alphas))) == ("closing", 1, 5)


def test_a_chain_set_too_close_can_be_taken_up_again():
    play = Forest("chain")
    (x, y), before = tile_middle(*play.activity.start), play.totals()
    for link in range(1, 11):
        play.press_at(x + link * 26, y)
    assert len(play.progress.motes) == len(play.activity.links) == 9
    play.step(45)
    for link in (9, 8):
        play.press_at(x + link * 26, y)
    assert (len(play.progress.motes), play.totals()) == (7, before)


def test_name_pieces_scatter_at_no_cost_and_join_in_the_right_order():
    play = Forest("name_today")
    before = play.totals()
    for slip in ("u", "l"):  # A wrong piece, and a right one too soon.
        play.take("ieung")
        assert len(play.progress.own(Spelling).joined) == 1
        play.take(slip)
        assert (play.progress.own(Spelling).joined, play.totals()) == ([], before)
    for letter in ("ieung", "o", "n"):
        play.take(letter)
    play = play.restored()
    for letter in ("eu", "l"):
        play.take(letter)
    play.step(100)
    assert play.progress.stage == "closing"


def test_walking_to_the_marker_and_pressing_never_makes_a_name():
    play = Forest("name_pum")
    play.stand(*tile_middle(60, 18))
    play.use_bot("edengo:presser")
    for _ in range(90):
        play.step(10)
        assert play.progress.own(Spelling).joined == []
    assert abs(play.game.player.y - tile_middle(*play.activity.at).y) < 14  # It did go there.


def test_a_word_is_said_only_by_one_who_is_led_up_and_guests_speak_if_they_have_joined():
    play = Forest("words")
    game, middle = play.game, tile_middle(*play.activity.at)
    play.stand(*middle, 200)
    waiting = play.activity.who(game, play.progress, WAITING)
    assert set(waiting) == set(garden(game).companions) and "edengo:saebom" not in waiting
    for id in waiting[:3]:
        play.press_at(*position_of(game, id))
    assert play.activity.who(game, play.progress, LED) == waiting[:2]
    play = play.restored()
    play.stand(*middle)
    for _ in range(20):
        play.step(10).listen()
    assert play.activity.who(play.game, play.progress, SPOKEN) == waiting[:2]
    assert 0 < clearness(play.game, "edengo:oneul") < 0.5
    garden(play.game).companions["edengo:saebom"] = Bond()
    assert "edengo:saebom" in play.activity.who(play.game, play.progress, WAITING)


def test_lights_come_only_to_a_lantern_that_is_held_and_turned_and_then_the_forest_blooms():
    play = Forest("lantern")
    join(play.game, "edengo:oneul")
    at = tile_middle(*play.activity.at)
    play.press_at(*at)
    play.step(100, x=100)
    assert holds_player(play.game) and play.progress.amount == 0
    play.step(200, Button.INTERACT.value)
    assert 0 < play.progress.amount < 0.3
    play.stand(*tile_middle(6, 40))  # As on coming back from elsewhere.
    assert not holds_player(play.game)
    play = play.restored()
    play.stand(*at)
    assert offered(play.game) is None
    play.use_bot("edengo:story")
    play.until(lambda: has_bloomed(play.game, "edengo:act_4"), 3000)


def test_a_slot_must_have_its_piece():
    activity = Forest("name_pum").activity
    with pytest.raises(ValueError, match="forest_letter_m"):
        activity.model_copy(update={"pieces": activity.pieces[1:]})._can_be_made()
