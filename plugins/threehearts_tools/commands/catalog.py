"""mod index, source, search, install, update, export and sync."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from threehearts import Mod, Refusal
from threehearts.tooling import (
    MANIFEST,
    MOD_ID,
    Invocation,
    WrongCall,
    ask,
    complain,
    program_name,
    say,
    say_json,
    say_table,
)
from threehearts_tools.advice import command
from threehearts_tools.catalog.changes import Change
from threehearts_tools.catalog.fetching import is_web
from threehearts_tools.catalog.index import INDEX
from threehearts_tools.catalog.indexing import write_index
from threehearts_tools.catalog.offers import Catalog, newest
from threehearts_tools.catalog.plans import Plan, plan_install, plan_update
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.sets import export_set, plan_match, set_in_file, set_of_profile
from threehearts_tools.catalog.solving import Need
from threehearts_tools.catalog.sources import add_source, read_sources, remove_source
from threehearts_tools.catalog.words import Line, Trouble, plain, size_in_words
from threehearts_tools.commands.checking import open_path
from threehearts_tools.commands.mods import ask_consent
from threehearts_tools.examining import is_game

_BAR, _LONGEST_CELL = 30, 60


class _Printed(Progress):
    """A line for each piece of work, and on a terminal a bar that grows under it."""

    def begin(self, doing: Line, total: int = 0) -> None:
        complain(str(doing))
        super().begin(doing, total)

    def advance(self, count: int) -> None:
        super().advance(count)
        if count and self.total and sys.stderr.isatty():
            share = min(1, self.done / self.total)
            bar = f"[{'#' * round(share * _BAR):{_BAR}}] {share:4.0%}" if share < 1 else ""
            print(f"{bar:{_BAR + 8}}", end="\r", file=sys.stderr, flush=True)


def make_index(call: Invocation) -> int:
    folder: Path = call.args.folder
    if not folder.is_dir():
        raise WrongCall(f'There is no folder {folder}. Make it, and put zips from "mod pack" in it.')
    mods = write_index(folder).mods
    say(f"Wrote {folder / INDEX}, with {len(mods)} mod(s) in {sum(len(mod.releases) for mod in mods)} version(s).")
    return 0


def change_sources(call: Invocation) -> int:
    action, place = call.args.action, call.args.place
    if (action == "list") != (place is None):
        raise WrongCall('Write "mod source add PLACE", "mod source remove PLACE" or "mod source list".')
    lines = [] if place is None else [add_source(place, _Printed()) if action == "add" else remove_source(place)]
    if call.args.json:
        say_json(read_sources().places)
    else:
        none = f'There are no sources. "{command(call, "mod source add PLACE")}" adds one.'
        say(*map(str, lines or read_sources().places or [none]))
    return 0


def search_mods(call: Invocation) -> int:
    catalog, lang = _catalog(call), call.open_shell().lang
    catalog.read(Progress())
    found = []
    for offer in (newest(catalog.offers(id)) for id in catalog.search(" ".join(call.args.words))):
        about, have = offer.about.translated(lang), catalog.here.get(offer.id)
        words = {"name": plain(about.name), "description": plain(about.description), "author": plain(about.author)}
        facts = {"code": offer.code, "source": offer.source, "installed": have and have.version}
        found.append({"id": offer.id, "version": offer.version, **words, **facts})
    if call.args.json:
        say_json(found)
    elif found:
        rows = [("Id", "Version", "Here", "Code", "Name", "Author", "Description")]
        for one in found:
            cells = (one["installed"] or "-", "yes" if one["code"] else "no", one["name"], one["author"])
            short = [str(cell)[:_LONGEST_CELL] for cell in (*cells, one["description"])]
            rows.append((str(one["id"]), str(one["version"]), *short))  # type: ignore[arg-type]
        say_table(rows)
    else:
        say("No mod was found.")
    if not catalog.sources.places and not call.args.json:
        complain(f'Only the game\'s example mods were searched. "{command(call, "mod source add PLACE")}" adds more.')
    if catalog.failures:
        raise Trouble(*catalog.failures)
    return 0


def install_mods(call: Invocation) -> int:
    wanted = [_wanted(text) for text in call.args.mod]
    with _all_or_nothing():
        _carry_out(call, plan_install(_catalog(call), wanted, _Printed()), "install.none")
    return 0


def update_mods(call: Invocation) -> int:
    catalog = _catalog(call)
    with _all_or_nothing():
        plan = plan_update(catalog, call.args.id, _Printed())
        _carry_out(call, plan, "update.none" if catalog.sources.places else "update.no_source")
    return 0


def export_mods(call: Invocation) -> int:
    said, *left_out = export_set(_catalog(call), call.args.file)
    say(str(said))
    for line in left_out:
        complain(str(line))
    return 0


def sync_mods(call: Invocation) -> int:
    file, profile = call.args.file, call.args.mods_of
    if not (file or profile):
        raise WrongCall("Name a mod set, a recording, or with --profile a save.")
    with _all_or_nothing():
        wanted, catalog = set_in_file(file) if file else set_of_profile(profile), _catalog(call)
        if not file:
            catalog.settings.profile = (
                catalog.settings.mods_of
            )  # So that "play" and "mod list" go on with what was matched.
        _carry_out(call, plan_match(catalog, wanted, _Printed()), "sets.none")
    if not file:
        say(f'"{profile}" is now the profile in use.')
    return 0


def _catalog(call: Invocation) -> Catalog:
    return Catalog(call.selection, call.open_shell().settings)


def _wanted(text: str) -> Mod | Need:
    """A folder that only shares its name with an id does not hide that id."""
    if is_web(text):
        raise WrongCall('A mod is not installed by its address. Add its source with "mod source add", and give its id.')
    path, id = Path(text), MOD_ID.match(text)
    if id and not (path.is_file() or any(path.glob(MANIFEST)) or any(path.glob(f"*/{MANIFEST}"))):
        try:
            return Need(id[0], str(SpecifierSet(text[id.end() :])) or "*")
        except InvalidSpecifier:
            pass  # It can only be a path.
    mod = open_path(path)
    if is_game(mod):
        raise Refusal(f'"{mod.id}" is a game, and no mod. Start it with "{program_name()} play --game {path}".')
    if mod.errors:
        raise Refusal("The mod was not installed:", *mod.errors)
    return mod


def _carry_out(call: Invocation, plan: Plan, nothing_to_do: str) -> None:
    steps, is_empty = plan.steps, plan.is_empty
    for step in steps:
        facts = [f"{size_in_words(step.offer.size)} from {step.offer.source}"] * bool(step.offer.source)
        facts += ["runs code"] * step.brings_code
        say(f"{step.line} ({'; '.join(facts)})" if facts else str(step.line))
    for note in plan.notes:
        complain(str(note))
    if not call.args.yes and any(step.kind == "downgrade" and step.offer.id not in plan.asked for step in steps):
        ask("Go back to the older version?")
    progress = _Printed()
    with closing(Change(plan)) as change:
        change.prepare(progress)
        for mod in change.unagreed():
            ask_consent(mod, call.args.yes)
            change.agree(mod)
        change.try_out(progress, apart=False)
        change.commit()
    say(str(Line(nothing_to_do)) if is_empty else f'Done, for the game "{call.game.id}".')


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    try:
        yield
    except Trouble as trouble:
        raise type(trouble)(*trouble.args, Line("unchanged")) from trouble
