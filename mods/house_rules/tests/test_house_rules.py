from threehearts import AwakenEvent, ReactionEvent
from threehearts_arcana import ArcanaState
from threehearts_world import WorldState, hurt


def test_every_third_kill_heals_and_a_lion_pays_and_oil_shakes(start_game):
    play = start_game("arcana:chapter_1").read_on()
    game, player = play.game, play.game.player
    player.hp, healths = 10, []
    for _ in range(3):
        hurt(game, play.spawn("arcana:flame_spirit"), 999, player)
        healths.append(play.step().game.player.hp)
    assert healths == [10, 10, 10 + player.max_hp // 10]

    gold, lion = game.state(ArcanaState).gold, next(iter(game.content["lions"].values()))
    game.emit(AwakenEvent(lion.id, "lion"))
    assert game.state(ArcanaState).gold == gold + 50
    assert f"{lion.name} leaves you 50 gold." in [notice.text for notice in play.shell.notices]

    play.step(60).game.emit(ReactionEvent("alchemy:oil", "alchemy:flame", "alchemy:combustion_gas", (0, 0), 4))
    assert game.state(WorldState).shake == 4


def test_hard_mode_doubles_damage_only_while_it_is_on(start_game):
    play = start_game("arcana:chapter_1").read_on()
    assert hurt(play.game, play.game.player, 7) == 7
    play.shell.settings.plugins["house_rules"] = {"hard": True}
    assert hurt(play.game, play.game.player, 7) == 14
