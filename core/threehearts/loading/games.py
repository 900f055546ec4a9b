"""The mod that is the game, and the checks of its `[game]` table that need the whole load."""

from collections.abc import Collection, Iterable, Iterator

from threehearts.content.document import qualify
from threehearts.content.library import ContentBuild
from threehearts.mods.files import MANIFEST
from threehearts.mods.manifest import GameTable
from threehearts.mods.mod import Mod
from threehearts.problems import FileFault, Problem, suggest
from threehearts.sim.controls import Control


def game_among(mods: Iterable[Mod]) -> Mod | None:
    return next((mod for mod in mods if mod.is_the_game), None)


def table_of(game: Mod | None) -> GameTable:
    return (game and game.manifest.game) or GameTable(title=game.id if game else "?", start="?")


def start_of(game: Mod | None) -> str:
    return qualify(table_of(game).start, game.id) if game else ""


def texts_of(mod: Mod) -> list[str]:
    """What `locale/` can translate in its table."""
    table = mod.manifest.game
    return (
        [table.title, table.tagline, *(part for one in table.credits for part in (one.name, one.role))] if table else []
    )


def problems(mods: list[Mod], built: ContentBuild, scenes: Collection[str]) -> Iterator[Problem]:
    if game := game_among(mods):
        for key, message in _table_problems(game, built, scenes, {mod.id for mod in mods}):
            yield Problem(game.id, MANIFEST, game.manifest.line_of("game", key), "manifest", message)
    yield from _places_of_controls(mods, built, scenes)


def _table_problems(
    game: Mod, built: ContentBuild, scenes: Collection[str], loaded: set[str]
) -> Iterator[tuple[str, str]]:
    table, start = table_of(game), start_of(game)
    if start not in scenes and start.partition(":")[0] not in game.manifest.optional.keys() - loaded:
        fix = suggest(start, scenes) if scenes else "Return a Scene of that name from add_scenes, in plugin.py."
        yield "start", f'there is no scene "{start}" to start in. {fix}'
    for code in table.languages:
        if code not in built.locale.languages():
            yield (
                "languages",
                f'no locale file names "{code}". In locale/{code}.json, write "core.language": "its name".',
            )
    for key, picture in (("icon", table.icon), ("picture", table.picture), ("logo", table.logo)):
        if picture and picture.lower().endswith(".png") and game.files:
            try:
                game.files.find(picture)
            except FileFault as fault:
                yield key, str(fault)
        elif picture and (id := qualify(picture, game.id)) not in (sprites := built.content.get("sprites", ())):
            yield key, f'there is no sprite "{id}". {suggest(id, sprites)}'


def _places_of_controls(mods: list[Mod], built: ContentBuild, scenes: Collection[str]) -> Iterator[Problem]:
    """A place in a plugin that is absent is no mistake."""
    loaded = {mod.id: mod for mod in mods}
    for control in built.content.of(Control).values():
        for place in control.where:
            owner = loaded[control.id.partition(":")[0]]
            alone, plugin = control.model_copy(update={"where": (place,)}), place.partition(":")[0]
            absent = plugin not in loaded and (":" in place or plugin in owner.manifest.optional)
            if not absent and not any(map(alone.applies_in, scenes)):
                write = built.content.why("controls", control.id, "where")[-1]
                message = f'controls "{control.id}": there is no scene "{place}". {suggest(place, scenes)}'
                yield Problem(write["mod"], write["file"], write["line"], "reference", message)
