from threehearts import Frame, Game, hookimpl
from threehearts_game.title_picture import draw_picture

_FORMAT_1_BUTTONS = (
    *("ATTACK", "DASH", "SKILL_1", "SKILL_2", "SKILL_3", "SKILL_4", "ULTIMATE", "INTERACT", "PAUSE", "INVENTORY"),
    *("CLICK", "SUSPEND", "ITEM_1", "ITEM_2", "NEXT_ULTIMATE", "SCROLL_UP", "SCROLL_DOWN", "HEART", "BAG", "BACK"),
)


@hookimpl
def add_old_buttons() -> tuple[str, ...]:
    return _FORMAT_1_BUTTONS


@hookimpl
def draw_title_picture(game: Game, frame: Frame) -> None:
    draw_picture(game, frame)
