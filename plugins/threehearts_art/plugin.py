from threehearts import Game, Kind, hookimpl
from threehearts_art.font_files import Font
from threehearts_art.font_stack import use_fonts
from threehearts_art.sounds import Sound
from threehearts_art.sprites import Sprite


@hookimpl
def add_kinds() -> list[Kind]:
    return [Kind("sprites", Sprite), Kind("sounds", Sound), Kind("fonts", Font)]


@hookimpl
def on_load(game: Game) -> None:
    use_fonts(game)
