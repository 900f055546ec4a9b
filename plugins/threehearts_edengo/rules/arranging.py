"""What the player does with the trowel: the tools of the tray, and what each does to a tile."""

from threehearts import Game
from threehearts_edengo.kinds.discoveries import room_here
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.pieces import Piece
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.making_state import Stored
from threehearts_edengo.rules import task_flow
from threehearts_edengo.rules.chores import beds
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.making import layout, seeds, shed, wishes
from threehearts_edengo.rules.making.layout import Standing, Tile
from threehearts_edengo.state import garden
from threehearts_story import holds

KEY = PANEL = "edengo:arrange"
Tool = Piece | Flower | None  # None is the bare hand.
_REMARK_TICKS = 45


def is_allowed(game: Game) -> bool:
    """Once the trowel has been handed over, or wherever someone has a wish."""
    return holds(game, tuning(game).making.opens) or bool(wishes.open_wishes(game))


def open_on_key(game: Game) -> None:
    state = garden(game)
    if game.paused or not game.input.buttons or not region_here(game) or not game.pressed(KEY) or room_here(game):
        return
    if game.scene in state.plots and is_allowed(game) and not state.chore and not task_flow.holds_player(game):
        trowel, (column, row) = state.making.trowel, layout.tile_of(*game.player.position)
        trowel.column, trowel.row, trowel.carrying = column, row + 1, False
        game.shell.play("edengo:lifted")
        game.open(PANEL)


def close(game: Game) -> None:
    state = garden(game)
    let_go(game)
    state.next_remark = min(state.next_remark, state.clock + _REMARK_TICKS)
    game.shell.play("ui:back")
    game.close()
    game.shell.save_soon()


def shelf(game: Game) -> list[Tool]:
    known = seeds.known_flowers(game) if garden(game).making.trowel.seeds else []
    return [*known] or [None, *shed.on_offer(game)]


def carried(game: Game) -> Stored | None:
    making = garden(game).making
    held = making.shed[-1] if making.trowel.carrying and making.shed else None
    return held if held and held.piece in game.content["garden_pieces"] else None


def tool(game: Game) -> Tool:
    if held := carried(game):
        return game.content.of(Piece)[held.piece]
    tools = shelf(game)
    return tools[min(garden(game).making.trowel.slot, len(tools) - 1)]


def cursor(game: Game) -> Tile:
    trowel = garden(game).making.trowel
    return trowel.column, trowel.row


def aimed_at(game: Game, tile: Tile) -> Standing | None:
    """The piece that the tool would set down there, or the one that it would act on."""
    held = tool(game)
    return layout.set_on(tile, held) if isinstance(held, Piece) else layout.piece_on(game, tile)


def refusal(game: Game, tile: Tile) -> str | None:
    """Why the tool can do nothing there, as the end of a key of `locale/`."""
    held, there = tool(game), aimed_at(game, tile)
    if isinstance(held, Flower):
        if there is None or there.piece.sort != "bed":
            return "no_bed"
        bed = beds.bed_at(game, there.at)
        if bed and seeds.flower_of(game, bed) is held:
            return "same_seed"
        return None if beds.can_sow(game, there.at) else "no_seed"
    return "nothing" if there is None else shed.refusal(game, there) if held else None


def use_tool(game: Game, tile: Tile) -> bool:
    """Returns whether it did anything."""
    making, held, there = garden(game).making, tool(game), aimed_at(game, tile)
    if there and isinstance(held, Piece):
        placed = shed.place(game, there)
        making.trowel.carrying &= not placed
        return placed
    if there is None or refusal(game, tile):
        return False
    if isinstance(held, Flower):
        beds.sow(game, there.at, held)
    else:
        making.shed.append(_lift(game, there))
        making.trowel.carrying = True
        making.trowel.column, making.trowel.row = min(x for x, _ in there.tiles()), max(y for _, y in there.tiles())
    return True


def _lift(game: Game, there: Standing) -> Stored:
    sparkle(game, "edengo:lifted", *there.middle)
    return shed.take_up(game, game.scene, there)


def let_go(game: Game) -> None:
    """What the hand holds stays in the shed."""
    making = garden(game).making
    if carried(game):
        shed.put_by(game, making.shed.pop())
    making.trowel.carrying = False


def put_away(game: Game, tile: Tile) -> bool:
    """What is held, or else what is on that tile. Returns whether there was anything."""
    if carried(game):
        game.shell.play("edengo:lifted")
        let_go(game)
    elif there := layout.piece_on(game, tile):
        shed.put_by(game, _lift(game, there))
    else:
        return False
    return True
