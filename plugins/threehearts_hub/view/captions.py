"""The line that says what has just arrived in the room, or what a newcomer is to do."""

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame, Game
from threehearts_hub.kinds.furnishings import Furnishing
from threehearts_hub.kinds.residents import Resident
from threehearts_hub.rules.arrival_times import since_arrival
from threehearts_hub.rules.arrivals import exists
from threehearts_hub.state import HubState
from threehearts_ui import assists, fit_text, theme

_CAPTION_TICKS = 240


def draw_caption(game: Game, frame: Frame) -> None:
    arriving = {id: at for id, at in game.state(HubState).arriving.items() if exists(game, id)}
    begun = [id for id in arriving if 0 <= since_arrival(game, id) < _CAPTION_TICKS]
    if not begun:
        if game.state(HubState).visits == 1:
            _write(game, frame, game.text("hub.first_aim"), 0.8)
        return
    id = max(begun, key=arriving.__getitem__)
    furnishings, residents, age = game.content.of(Furnishing), game.content.of(Resident), since_arrival(game, id)
    alpha = min(1, age / 10, (_CAPTION_TICKS - age) / 30)
    if id in furnishings:
        text = furnishings[id].news or ""
    elif id in residents:
        text = game.text("hub.visitor", name=residents[id].name)
    else:
        count = sum(other not in furnishings and other not in residents for other in arriving)
        text = game.text("hub.lion") if count == 1 else game.text("hub.lions", count=count)
        alpha = min(1, (_CAPTION_TICKS - age) / 30)
    _write(game, frame, text, alpha)


def _write(game: Game, frame: Frame, text: str, alpha: float) -> None:
    size = 9 * assists(game).text_scale
    at = VIEW_WIDTH / 2, VIEW_HEIGHT - 8 - size
    fit_text(frame, text, *at, size, theme.TEXT, alpha, width=VIEW_WIDTH - 8, align="center", outline=True)
