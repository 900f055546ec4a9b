"""Buying pieces, setting them down and taking them up. What is taken up waits in the shed, just as it was."""

from threehearts import Game, round_half_up
from threehearts_edengo.kinds.goods import Cost
from threehearts_edengo.kinds.pieces import Piece
from threehearts_edengo.kinds.regions import key_of
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.making_state import Stored
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.feedback import announce, sparkle
from threehearts_edengo.rules.light import give_light
from threehearts_edengo.rules.making import layout
from threehearts_edengo.rules.making.layout import Standing
from threehearts_edengo.state import garden
from threehearts_story import holds
from threehearts_world import current_grid


def stored(game: Game, piece: Piece) -> list[Stored]:
    return [one for one in garden(game).making.shed if one.piece == piece.id]


def price(game: Game, piece: Piece) -> Cost | None:
    """Of the next one, or None while it is not for sale."""
    if piece.cost is None or not holds(game, piece.when):
        return None
    factor = 1 + piece.dearer * garden(game).making.bought.get(piece.id, 0)
    return piece.cost.model_copy(update={"mam": round_half_up(piece.cost.mam * factor)})


def on_offer(game: Game) -> list[Piece]:
    return [piece for piece in game.content.of(Piece).values() if price(game, piece) or stored(game, piece)]


def refusal(game: Game, wanted: Standing) -> str | None:
    """Why it cannot be set down there now, as the end of a key of `locale/`."""
    if why := layout.ground_refuses(game, current_grid(game), game.scene, wanted, game.player.position):
        return why
    is_path, laid = wanted.piece.sort == "path", layout.layout_of(game, game.scene)
    others = layout.in_the_way(game, game.scene, wanted)
    if wanted in others or (others and not is_path):  # One path is laid straight over another.
        return "taken"
    rules = tuning(game).making
    if not others and (len(laid.paths) >= rules.most_paths if is_path else len(laid.pieces) >= rules.most_pieces):
        return "full"
    cost = price(game, wanted.piece)
    return None if stored(game, wanted.piece) or (cost and bag.can_pay(game, cost)) else "cost"


def place(game: Game, wanted: Standing) -> bool:
    """From the shed if there is one there, and otherwise bought. Returns whether it stands."""
    making, piece, (x, y) = garden(game).making, wanted.piece, wanted.middle
    if why := refusal(game, wanted):
        if why == "cost":
            making.saving_for = piece.id
        return False
    index = max((index for index, one in enumerate(making.shed) if one.piece == piece.id), default=None)
    cost = price(game, piece) if index is None else None
    set_down(game, game.scene, wanted, Stored(piece.id) if index is None else making.shed.pop(index))
    sparkle(game, "edengo:paved" if piece.sort == "path" else "edengo:set_down", x, y)
    if cost and cost != Cost() and bag.pay(game, cost):
        making.bought[piece.id] = making.bought.get(piece.id, 0) + 1
        making.saving_for = None if making.saving_for == piece.id else making.saving_for
        if piece.sort != "path":
            give_light(game, cost.mam * tuning(game).making.light_for_mam, x, y)
    bag.note_deed(game, "place")
    return True


def set_down(game: Game, region: str, wanted: Standing, thing: Stored) -> None:
    """Whatever was there goes to the shed, even an absent mod's piece."""
    plot, key, is_path = garden(game).plots[region], key_of(wanted.at), wanted.piece.sort == "path"
    for other in layout.in_the_way(game, region, wanted):
        put_by(game, take_up(game, region, other))
    placed = plot.layout.paths if is_path else plot.layout.pieces
    if key in placed:
        put_by(game, Stored(placed[key], None if is_path else plot.beds.pop(key, None)))
    placed[key] = thing.piece
    if thing.bed:
        plot.beds[key] = thing.bed


def take_up(game: Game, region: str, one: Standing) -> Stored:
    plot, key = garden(game).plots[region], key_of(one.at)
    if one.piece.sort == "path":
        return Stored(plot.layout.paths.pop(key))
    if plot.layout.pieces.pop(key, None) is None:
        plot.layout.lifted.append(key)
    return Stored(one.piece.id, plot.beds.pop(key, None))


def put_by(game: Game, thing: Stored) -> None:
    """What is free for the digging is not kept, unless something grows in it."""
    piece = game.content.of(Piece).get(thing.piece)
    if thing.bed or piece is None or piece.cost != Cost() or piece.when:
        garden(game).making.shed.append(thing)


def saving(game: Game) -> tuple[Piece, Cost] | None:
    """The last thing that the player reached for and could not pay for."""
    piece = game.content.of(Piece).get(garden(game).making.saving_for or "")
    return (piece, cost) if piece and (cost := price(game, piece)) else None


def tell_when_saved(game: Game) -> None:
    if (aim := saving(game)) and bag.can_pay(game, aim[1]):
        garden(game).making.saving_for = None
        game.shell.play("edengo:task_done")
        announce(game, "edengo.news.saved_up", "garden_pieces", aim[0].id)
