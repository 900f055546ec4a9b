"""The mod that is the game, and the checks of its `[game]` table that need the whole load."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from threehearts.content.deletions import refusal
from threehearts.content.document import qualify
from threehearts.content.library import ContentBuild
from threehearts.mods.files import MANIFEST
from threehearts.mods.manifest import GameTable
from threehearts.mods.mod import Mod
from threehearts.problems import FileFault, Problem, suggest
from threehearts.sim.controls import Bits, Control, scenes_meant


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


def problems(mods: list[Mod], built: ContentBuild, makers: Mapping[str, str]) -> Iterator[Problem]:
    """`makers` gives the plugin of each scene."""
    game = game_among(mods)
    for (kind, id), draft in built.deleted.items():
        if kind == "controls":
            yield refusal(draft, 'code may ask for it. Set its "keys" to [] instead.')
        elif id == start_of(game) and id not in makers:
            yield refusal(draft, 'the game starts there. Change it with "set" instead.')
    if game:
        for key, message in _table_problems(game, built, makers, {mod.id for mod in mods}):
            yield Problem(game.id, MANIFEST, game.manifest.line_of("game", key), "manifest", message)
    yield from _places_of_controls(mods, built, makers)
    yield from _shared_keys(built, makers)


def _table_problems(
    game: Mod, built: ContentBuild, scenes: Collection[str], loaded: set[str]
) -> Iterator[tuple[str, str]]:
    table, start, deleted = table_of(game), start_of(game), {id for _, id in built.deleted}
    if start not in {*scenes, *deleted} and start.partition(":")[0] not in game.manifest.optional.keys() - loaded:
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
            if id in deleted:
                continue
            yield key, f'there is no sprite "{id}". {suggest(id, sprites)}'


def _places_of_controls(mods: list[Mod], built: ContentBuild, makers: Mapping[str, str]) -> Iterator[Problem]:
    """A place in a plugin that is absent is no mistake, and nor is one that a mod has deleted."""
    loaded, deleted = {mod.id: mod for mod in mods}, {id for _, id in built.deleted}
    for control in built.content.of(Control).values():
        for place in control.where:
            owner, _, name = place.partition(":")
            absent = owner not in loaded or name in loaded[owner].manifest.optional.keys() - loaded.keys()
            if not (absent or place in deleted or scenes_meant(place, makers)):
                message = f'there is no scene "{place}". {suggest(place, makers)}'
                yield _at(built, control, "where", "reference", message)


def _shared_keys(built: ContentBuild, makers: Mapping[str, str]) -> Iterator[Problem]:
    bits = Bits(built.content["controls"], makers)
    earlier: dict[str | None, list[Control]] = defaultdict(list)
    for control in built.content.of(Control).values():
        for field, key in (*(("keys", key) for key in control.keys), ("pad", control.pad)):
            if rival := next((other for other in earlier[key] if key and bits.meet(control, other)), None):
                message = f'"{key}" also presses "{rival.id}". Choose another, or keep them apart with "where".'
                yield replace(_at(built, control, field, "clash", message), severity="warning")
            earlier[key].append(control)


def _at(built: ContentBuild, control: Control, field: str, code: str, message: str) -> Problem:
    write = built.content.why("controls", control.id, field)[-1]
    return Problem(write["mod"], write["file"], write["line"], code, f'controls "{control.id}": {message}')
