from threehearts_world import tile_middle


def test_the_shepherd_counts_every_sheep_behind_the_door(start_game):
    play = start_game().read_on()
    play.game.player.position = tile_middle(*play.game.content["doors"]["counting_sheep:wicket"].position)
    assert play.tap().game.scene == "counting_sheep:meadow"
    assert not play.step(120).heard("on_sheep_counted")  # They do not go by themselves.

    play.use_bot("counting_sheep:shepherd")
    play.until(lambda: play.game.outcome, most=9000)

    assert (play.game.outcome, play.game.scene) == ("cleared", "hub:room")
    assert [event.number for event in play.heard("on_sheep_counted")] == list(range(1, 10))
    assert play.game.state(play.plugin("counting_sheep").Night).best > 0
