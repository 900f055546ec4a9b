from threehearts import Kind, hookimpl
from threehearts_art.sounds import Sound
from threehearts_art.sprites import Sprite


@hookimpl
def add_kinds() -> list[Kind]:
    return [Kind("sprites", Sprite), Kind("sounds", Sound)]
