"""Finds the game, its plugins and its mods, and decides which of them the player wants."""

import functools
import importlib.metadata
import importlib.util
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from packaging.version import Version

from threehearts.journal import undo_unfinished_change
from threehearts.mods.archives import ARCHIVE_SUFFIX
from threehearts.mods.copies import is_conflicted
from threehearts.mods.files import MANIFEST, is_litter
from threehearts.mods.manifest import bare_manifest, read_manifest
from threehearts.mods.mod import Mod, Origin, open_mod
from threehearts.paths import DEFAULT_GAME, bundled, program_name, use_folders_of, user_folder
from threehearts.problems import Problem, Refusal, WrongCall, describe
from threehearts.sim.settings import Settings

ENTRY_POINTS = "threehearts.plugins"
"""The entry-point group through which installed plugins are found."""
# Notes, pictures, logs, and what `mod index` writes.
_BESIDE_MODS = re.compile(
    r"(readme|licen[cs]e|copying)(\.txt)?|[^.]*\.txt|.*\.(md|rst|pdf|html?|url|png|jpe?g|gif|webp|log)|index\.json",
    re.IGNORECASE,
)
_PRECEDENCE: tuple[Origin, ...] = ("example", "package", "player", "extra")


@dataclass(frozen=True)
class Selection:
    """Which game to load, and what the command line says about its mods."""

    folders: tuple[Path, ...] = ()
    """Further mods, or folders of them, which are trusted for this run."""
    without: tuple[str, ...] = ()
    """The ids to leave out."""
    safe_mode: bool = False
    """Leave out the player's mods."""
    only: tuple[str, ...] | None = None
    """The ids of a recording's mods, which replace the player's switches."""
    game: Path | None = None
    """The game's folder. With None it is the game that this program came with."""


def open_game(selection: Selection) -> Mod:
    """Read the game's manifest, and make its user folders the ones in use. Raises `Refusal` if it is no game."""
    place = selection.game or (bundled("game") if bundled("game").is_dir() else None)
    if place is None:
        game = next(_installed(only=DEFAULT_GAME))
    elif not place.exists():
        raise WrongCall(f"--game: there is no folder {place}")
    else:
        game = open_mod(place.parent if place.name == MANIFEST else place, "game")
    game.is_the_game = True
    if game.manifest.game is None and not game.errors:
        fix = 'Add a [game] table with a title and a start, or load a mod with "--mods".'
        game.problems.append(Problem(game.id, MANIFEST, 1, "manifest", f"this is a mod, and no game. {fix}"))
    if place and game.id == DEFAULT_GAME:
        message = f'"{game.id}" is the id of the built-in game, whose saves it would share. Choose another.'
        game.problems.append(Problem(game.id, MANIFEST, game.manifest.line_of("id"), "manifest", message))
    if game.errors:
        raise Refusal("The game cannot be loaded:", *game.errors)
    use_folders_of(game.id)
    undo_unfinished_change()
    return game


def discover(selection: Selection, settings: Settings) -> list[Mod]:
    """One mod for each id, with those that are not wanted or not readable already marked."""
    game = open_game(selection)
    shipped = _in_folder(bundled("mods") if game.origin == "builtin" else game.place / "mods", "example")
    found = [game, *_of_this_game(game, list(_installed(but=DEFAULT_GAME)), shipped)]
    found += _in_folder(user_folder("mods"), "player")
    for folder in selection.folders:
        if not folder.exists():
            raise WrongCall(f"--mods: there is no folder {folder}")
        single = folder.is_file() or (folder / MANIFEST).is_file()
        found += [open_mod(folder, "extra")] if single else _in_folder(folder, "extra")
    mods = _one_of_each(found)
    if selection.only is not None:  # A built-in plugin may since have come to require another.
        needs = _with_their_needs(selection.only, {mod.id: mod for mod in mods if mod.origin == "builtin"})
        selection = replace(selection, only=(*selection.only, *sorted(needs)))
    for mod in mods:
        _dress(mod, game)
        _apply_choices(mod, selection, settings)
        mod.skip_if_broken()
    return mods


def _of_this_game(game: Mod, installed: list[Mod], shipped: list[Mod]) -> Iterator[Mod]:
    """What the game names, what comes with every game, what those require, and the mods that were made for it."""
    by_id = {mod.id: mod for mod in (*shipped, *installed)}
    named = [mod.id for mod in installed if mod.origin == "builtin" and mod.manifest.in_every_game]
    parts = _with_their_needs([*named, *game.manifest.requires, *game.manifest.optional], by_id)
    games = {mod.id for mod in installed if mod.manifest.game}
    for mod in (*installed, *shipped):
        requires = mod.manifest.requires.keys()
        if mod.id in parts and by_id[mod.id] is mod:
            mod.origin = mod.origin if mod.origin == "builtin" else "game"
            yield mod
        elif mod.origin == "example" or (mod.origin == "package" and game.id in requires):
            yield mod
        elif mod.origin == "package" and game.origin == "builtin" and games.isdisjoint((mod.id, *requires)):
            yield mod  # A package that names no game is for the built-in one.


def _with_their_needs(ids: Iterable[str], by_id: dict[str, Mod]) -> set[str]:
    found, pending = set[str](), list(ids)
    while pending:
        if (id := pending.pop()) in by_id and id not in found:
            found.add(id)
            pending += by_id[id].manifest.requires
    return found


def _dress(mod: Mod, game: Mod) -> None:
    """The files in a game's `plugins/ID/` count as that plugin's own, in that game."""
    folder = f"plugins/{mod.id}/"
    if mod.is_part_of_game and mod.files and game.files and mod is not game:
        mod.files.borrow(game.files, folder)
        if folder + MANIFEST in game.files.names:
            more, problems = read_manifest(game.files.read(folder + MANIFEST), mod.id)
            mod.manifest = mod.manifest.model_copy(update={"optional": mod.manifest.optional | more.optional})
            mod.problems += problems


def _apply_choices(mod: Mod, selection: Selection, settings: Settings) -> None:
    if mod.id in selection.without:
        mod.skip("off", "left out with --without")
    elif mod.is_the_game:
        pass
    elif mod.manifest.game:
        message = f'this is a game, and no mod. Start it with "{program_name()} play --game {mod.place}".'
        mod.problems.append(Problem(mod.id, MANIFEST, mod.manifest.line_of("game"), "manifest", message))
    elif selection.only is not None:
        if mod.id not in selection.only:
            mod.skip("off", "not part of the recording")
    elif selection.safe_mode and not mod.is_part_of_game and mod.origin != "extra":
        mod.skip("off", "left out of this start, after a crash")
    elif mod.origin != "extra" and not settings.mod_switches.get(mod.id, mod.origin != "example"):
        mod.skip("off", f'switched off; "{program_name()} mod enable {mod.id}" switches it on')
    if mod.origin == "player" and mod.has_code and not mod.errors:
        agreed = settings.trusted_code.get(mod.id)
        if agreed != mod.code_hash:
            cause = "its code has changed since you agreed to it" if agreed else "it has code, which needs your consent"
            mod.skip("untrusted", f'{cause}. Agree on the mod screen, or with "{program_name()} mod enable {mod.id}".')


def _in_folder(folder: Path, origin: Origin) -> list[Mod]:
    places = sorted(folder.iterdir()) if folder.is_dir() else []
    places = [place for place in places if not is_litter(place.name) and _may_be_a_mod(place)]
    if not any(place.name.lower() == MANIFEST for place in places):
        return [open_mod(place, origin) for place in places]
    # A zip with no top folder was unpacked right here. What has no manifest of its own is a part of that mod.
    mods = [open_mod(place, origin) for place in places if place.is_dir() or ARCHIVE_SUFFIX.search(place.name)]
    message = (
        f"this mod's files lie loose in {folder}. Move {MANIFEST}, and all that came with it, into a new folder there."
    )
    loose = Mod(bare_manifest(MANIFEST), origin, folder / MANIFEST)
    loose.problems.append(Problem(loose.id, MANIFEST, 1, "manifest", message))
    return [loose, *(mod for mod in mods if mod.files or mod.place.is_file())]


def _may_be_a_mod(place: Path) -> bool:
    """Finder and Explorer leave files of their own in an empty folder."""
    try:
        if place.is_dir():
            return not all(is_litter(path.name) for path in place.iterdir())
        return not _BESIDE_MODS.fullmatch(place.name)
    except OSError:
        return True  # Opening it names the cause.


@functools.cache
def _entry_points() -> list[tuple[str, str, str, str]]:
    """Name, module, distribution and version. Reading them costs more than all the rest of a data reload."""
    points = importlib.metadata.entry_points(group=ENTRY_POINTS)
    return [(point.name, point.module, point.dist.name, point.dist.version) for point in points if point.dist]


@functools.lru_cache(maxsize=64)
def provider_of(kind: str) -> str | None:
    """The built-in plugin that seems to declare a kind. Its source is searched, since this game may not import it."""
    declaration = f'Kind("{kind}"'.encode()
    plugins = (mod for mod in _installed(but=DEFAULT_GAME) if mod.origin == "builtin")
    return next((mod.id for mod in plugins if any(declaration in source for source in mod.sources.values())), None)


def plugins_of_every_game() -> list[Mod]:
    """With what they require."""
    built_in = {mod.id: mod for mod in _installed(but=DEFAULT_GAME) if mod.origin == "builtin"}
    wanted = _with_their_needs([id for id, mod in built_in.items() if mod.manifest.in_every_game], built_in)
    return [mod for id, mod in built_in.items() if id in wanted]


def _installed(*, only: str = "", but: str = "") -> Iterator[Mod]:
    for name, module, distribution, version in _entry_points():
        if name == but or only not in ("", name):
            continue
        origin: Origin = "builtin" if distribution == "threehearts" else "package"
        try:
            code = _package_place(module)
        except (ImportError, ValueError) as error:
            message = f"the installed package cannot be found ({describe(error)}). Install {distribution} again."
            yield Mod(
                bare_manifest(name), origin, Path(module), problems=[Problem(name, MANIFEST, 1, "import", message)]
            )
            continue
        place = bundled("assets") / name if origin == "builtin" else code
        if (place / MANIFEST).is_file():
            mod = open_mod(place, origin, name)
        else:
            mod = Mod(bare_manifest(name, version), origin, place)
        mod.module, mod.code_folder = module, code
        yield mod


def _package_place(module: str) -> Path:
    """Where an entry point's top-level package lies, found without importing it."""
    spec = importlib.util.find_spec(module.partition(".")[0])
    if spec is None:
        raise ImportError(f"no module named {module}")
    return Path(next(iter(spec.submodule_search_locations or [spec.origin or ""])))


def _one_of_each(found: list[Mod]) -> list[Mod]:
    def rank(mod: Mod) -> tuple[bool, bool, Version, int, bool]:
        builtin = mod.is_part_of_game
        precedence = 0 if builtin else _PRECEDENCE.index(mod.origin)
        return builtin, mod.origin != "example", mod.manifest.version, precedence, not is_conflicted(mod.place.name)

    best: dict[str, Mod] = {}
    for mod in sorted(found, key=rank, reverse=True):
        winner = best.setdefault(mod.id, mod)
        if winner is not mod and mod.origin != "example" and mod.place.resolve() != winner.place.resolve():
            other = f"version {mod.manifest.version} in {mod.place} is not. Remove one."
            if mod.files is None and mod.errors:
                other = f"{mod.place} is not. Remove that if it is the same mod. If not: {mod.errors[0].message}"
            message = f"found twice: version {winner.manifest.version} in {winner.place} is used, and {other}"
            if winner.files is None and winner.errors and mod.errors:
                message = mod.errors[0].message  # Neither is used.
            winner.problems.append(Problem(mod.id, MANIFEST, 1, "found-twice", message, "warning"))
    return list(best.values())
