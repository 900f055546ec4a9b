"""A small game that is not Three Hearts."""

from support import write_mod

CODE = """
from threehearts import Scene, hookimpl
from threehearts_world import advance_clock, avatar, current_grid, draw_actor, draw_place, enter_map, follow, walk

def tick(game):
    walk(game, current_grid(game), advance_clock(game))
    follow(game, current_grid(game).bounds, snap=True)

def draw(game, frame):
    draw_place(game, frame)
    draw_actor(game, frame, game.player, avatar(game).sprite)

@hookimpl
def add_scenes():
    return [Scene(name, lambda game: enter_map(game, "night:field"), tick, draw) for name in ("yard", "cellar")]
"""
_TILES = "colors a moss 3\nsprite tiles bare\npart a\n" + ("a" * 16 + "\n") * 16
_TILES += "".join(f"animation {tag}\na\n" for tag in ("floor", "wall_top", "wall_face"))
_DATA = {
    "sprites": [{"id": "tiles", "pixels": "tiles.px"}],
    "tilesets": [{"id": "tiles", "sprite": "tiles"}],
    "maps": [{"id": "field", "tileset": "tiles", "layout": ["." * 160] * 100}],
    "dialogues": [{"id": "ask", "lines": [{"text": "Will you?", "choices": [{"text": "Yes"}, {"text": "No"}]}]}],
}


def write_game(folder, table="", data=None, code=CODE, files=None):
    needs = "".join(f'{id} = "*"\n' for id in ("world", "story", "endings", "music"))
    manifest = f'[requires]\n{needs}[game]\ntitle = "Night Shift"\nstart = "yard"\n{table}'
    write_mod(folder, "night", _DATA | (data or {}), code, manifest, files={"tiles.px": _TILES, **(files or {})})
    return folder / "night"
