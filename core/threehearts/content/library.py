"""Builds the content of a set of mods."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pydantic import BaseModel, ValidationError

from threehearts.content.checked import Checks
from threehearts.content.context import Context, Lookups
from threehearts.content.deletions import refused_deletions
from threehearts.content.dependence import Dependence, ValueOf
from threehearts.content.document import JSON_SUFFIXES, Document, read_document
from threehearts.content.drafts import Draft, Drafts
from threehearts.content.elements import Author, place_of
from threehearts.content.formerly import read_formerly
from threehearts.content.history import explain
from threehearts.content.kinds import Kinds
from threehearts.content.limits import MAX_MOD_VALUES, Excess, measure, wild_numbers
from threehearts.content.locale import Locale
from threehearts.content.memo import Memo
from threehearts.content.messages import at_field, causes, deleted_target, from_detail, from_flaw
from threehearts.content.places import Places, original_at
from threehearts.content.records import Content, Records
from threehearts.content.schema import Record, Verb
from threehearts.content.selectors import PatchError, Spot, Walk, parse_path
from threehearts.content.settings import AnySetting, Setting, code_settings
from threehearts.mods.mod import Mod
from threehearts.problems import FileFault, Problem, describe


@dataclass
class ContentBuild:
    content: Content
    locale: Locale
    settings: Mapping[str, AnySetting]
    dependence: Dependence
    problems: list[Problem]
    # Errors that a patch to some other field or record may have caused.
    indirect: list[Problem] = field(default_factory=list)
    patches: dict[str, Problem] = field(default_factory=dict)  # mod -> a blank problem at its first patch
    selecting: set[str] = field(default_factory=set)  # The mods whose patches reach later mods' records.
    deleted: dict[tuple[str, str], Draft] = field(default_factory=dict)  # by kind and id
    texts: list[tuple[Places, Lookups]] = field(default_factory=list)  # Of each record that has any.


def build_content(
    mods: list[Mod],
    kinds: Kinds,
    verbs: Mapping[type[Verb], Mapping[str, type[Verb]]],
    lang: str,
    settings_models: Mapping[str, type[BaseModel]],
    value_of: ValueOf,
) -> ContentBuild:
    named = builds_on(mods)
    context = Context({mod.id: mod for mod in mods}, Locale(lang, named, *_languages(mods)), verbs, kinds, named)
    dependence = Dependence(context, value_of)
    drafts = Drafts(kinds, context, dependence)
    records = {kind: Records() for kind in kinds}
    content = Content(context, records, partial(_why, drafts, context), partial(original_at, drafts))
    result = ContentBuild(content, context.locale, context.settings, dependence, drafts.problems)
    for mod in mods:
        for document in _documents(mod, "locale/", result.problems):
            result.problems += context.locale.add(document)
        result.problems += context.locale.add_po_files(mod)
        for document in _documents(mod, "data/", result.problems):
            drafts.add(document)
            if isinstance(document.value, dict) and "patches" in document.value:
                result.patches.setdefault(mod.id, document.problem(("patches", 0), "patch", ""))
    result.problems += read_formerly(drafts, context)
    context.settings.update(code_settings(settings_models))
    drafts.work_out(partial(_read_settings, drafts, context, result))
    context.ids = {kind: _living(found) for kind, found in drafts.by_kind.items()} | dict(context.ids)
    result.selecting = drafts.selecting
    for document, at, id in drafts.uses:
        if message := _undeclared(document.mod, id, named):
            result.problems.append(document.problem(at, "undeclared", message, warning=True))
    result.deleted = {(kind, id): one for kind in kinds for id, one in drafts.by_kind[kind].items() if one.deleted_by}
    result.content._deleted_from.update(draft.document.mod for draft in result.deleted.values())
    result.problems += refused_deletions(kinds, drafts, [mod.id for mod in mods])
    memo = Memo(context)
    live = [
        draft for found in drafts.by_kind.values() for draft in found.values() if draft.raw and not draft.deleted_by
    ]
    # A test holds the built-in records to the general limits, which spares every start the cost.
    trusted = {mod.id for mod in mods if mod.origin == "builtin"}
    modded = {draft.label: draft for draft in live for write in draft.writes if write.document.mod not in trusted}
    if oversized := _oversized(list(modded.values()), result):
        live = [draft for draft in live if draft.label not in oversized]
    for draft in live:
        model = kinds[draft.kind]
        context.place_of = places = Places(draft)
        if (record := memo.recall(draft, model)) is None:
            context.lookups = Lookups()
            record = _validate(draft, model, drafts, context, result)
            if record and draft.label in modded and (wild := next(wild_numbers(record), None)):
                record = None
                _refuse(draft, wild, result)
            if record:
                memo.keep(draft, model, record)
        if record:
            records[draft.kind][draft.id] = record
        if context.lookups.texts:
            result.texts.append((places, context.lookups))
        if context.lookups.warnings or context.lookups.references or context.lookups.assets:
            result.problems += _remarks(draft, context, named)
    crowded = {kind for kind, model in kinds.items() if _over_total(model, drafts.by_kind[kind], result)}
    for kind, model in kinds.items():
        if model.check is not Record.check and kind not in crowded:
            checks = Checks(content, lang, kind)
            for id, record in records[kind].items():
                if not checks.has_passed(record):
                    _cross_check(drafts.by_kind[kind][id], record, checks, result)
    result.problems = list(dict.fromkeys(result.problems))
    return result


def builds_on(mods: list[Mod]) -> dict[str, set[str]]:
    """What each mod names in its manifest, and what those name. One that names any also builds on the game's own."""
    result: dict[str, set[str]] = {}
    given = {"core", *(mod.id for mod in mods if mod.is_the_game or mod.manifest.in_every_game)}
    for mod in mods:
        named = {*mod.manifest.requires, *mod.manifest.optional}
        result[mod.id] = named.union(given if named else (), *(result.get(id, ()) for id in named))
    return result


def _languages(mods: list[Mod]) -> tuple[tuple[str, ...] | None, set[str]]:
    """Those that the game offers, and the mods that may add more."""
    table = next((mod.manifest.game for mod in mods if mod.is_the_game), None)
    return table.languages if table else None, {mod.id for mod in mods if not mod.is_part_of_game}


def _read_settings(drafts: Drafts, context: Context, result: ContentBuild) -> None:
    """Before all other records, which may depend on them. Their errors are reported with the rest."""
    for id, draft in drafts.by_kind["settings"].items():
        if id in context.settings:
            message = f"{draft.label}: the mod's add_settings has a field of that name too. Rename one."
            result.problems.append(draft.document.problem((*draft.at, "id"), "duplicate", message))
        elif draft.raw and not draft.deleted_by:
            with suppress(ValidationError):
                context.settings[id] = Setting.model_validate(draft.raw, context=context)
    context.ids = {"settings": _living(drafts.by_kind["settings"]) | context.settings.keys()}


def _living(drafts: Mapping[str, Draft]) -> set[str]:
    return {id for id, draft in drafts.items() if not draft.deleted_by}


def _why(drafts: Drafts, context: Context, kind: str, id: str, field: str) -> list[dict[str, Any]]:
    draft = drafts.by_kind[kind][id]
    path, places = tuple(filter(None, field.split("."))), []
    with suppress(PatchError):
        steps = parse_path(field, "") if path else ()
        found = Walk(context, Author("", False)).find(Spot(draft.raw, context.kinds[kind]), steps)
        places = [spot.place for spot in found]
    return [write for place in places or [place_of(draft.raw, path)] for write in explain(draft.writes, place)]


def _documents(mod: Mod, folder: str, problems: list[Problem]) -> Iterator[Document]:
    if mod.files is None:
        return
    for name in mod.files.under(folder, *JSON_SUFFIXES):
        try:
            document = read_document(mod.id, name, mod.files.read(name), trusted=mod.origin == "builtin")
        except FileFault as fault:
            problems.append(fault.problem(mod.id, name))
        else:
            problems += document.problems
            yield document


def _refuse(draft: Draft, excess: Excess, result: ContentBuild) -> None:
    path, message = excess
    result.problems.append(at_field(draft, path, "limit", f"{{field}}: {message}" if path else message))
    result.indirect.append(result.problems[-1])


def _oversized(modded: list[Draft], result: ContentBuild) -> set[str]:
    """Reports the drafts that are too large to validate, and returns their labels."""
    found: set[str] = set()
    values: Counter[str] = Counter()
    for draft in modded:
        mod = draft.document.mod
        if values[mod] <= MAX_MOD_VALUES:
            count, excess = measure(draft.raw or {})
            values[mod] += count
            if values[mod] > MAX_MOD_VALUES:
                excess = (), f"its mod's records hold over {MAX_MOD_VALUES:,} values, which is the limit. Remove some."
            if excess is None:
                continue
            _refuse(draft, excess, result)
        found.add(draft.label)
    return found | {draft.label for draft in modded if values[draft.document.mod] > MAX_MOD_VALUES}


def _over_total(model: type[Record], drafts: Mapping[str, Draft], result: ContentBuild) -> bool:
    """Reports the record with which a kind passes its `total_limit`."""
    if model.total_limit is None:
        return False
    (most, what), total = model.total_limit, 0
    for record in result.content.of(model).values():
        with suppress(KeyError):  # It looked up a record that has an error of its own.
            total += record.adds_to_total(result.content)
        if total > most:
            message = f"with it, all mods together have over {most:,} {what}, which is the limit. Remove some."
            _refuse(drafts[record.id], ((), message), result)
            return True
    return False


def _validate(
    draft: Draft, model: type[Record], drafts: Drafts, context: Context, result: ContentBuild
) -> Record | None:
    try:
        return model.model_validate(draft.raw, context=context)
    except ValidationError as error:
        details = causes(error.errors(include_url=False))
        if model.goes_with_deleted and all(deleted_target(detail, drafts) for detail in details):
            return None
        for detail in details:
            result.problems.append(from_detail(draft, model, detail, drafts, context))
            if any(write.document.mod != result.problems[-1].mod for write in draft.writes):
                result.indirect.append(result.problems[-1])
    except Exception as error:
        result.problems.append(at_field(draft, (), "invalid", f"its kind cannot read it: {describe(error)}."))
        result.indirect.append(result.problems[-1])
    return None


def _cross_check(draft: Draft, record: Record, checks: Checks, result: ContentBuild) -> None:
    try:
        found = [from_flaw(draft, (), flaw) for flaw in record.check(checks)]
    except Exception as error:
        if isinstance(error, KeyError) and any(problem.severity == "error" for problem in result.problems):
            return  # It looked up a record that has an error of its own.
        found = [at_field(draft, (), "invalid", f"its kind cannot check it: {describe(error)}.")]
    result.problems += found
    result.indirect += found
    if not found:
        checks.note_passed(record)


def _undeclared(mod: str, id: str, builds_on: dict[str, set[str]]) -> str | None:
    owner = id.partition(":")[0]
    if owner == mod or owner in builds_on[mod]:
        return None
    return f'"{id}" belongs to "{owner}", which mod.toml does not name. Add {owner} = "*" under [requires].'


def _remarks(draft: Draft, context: Context, builds_on: dict[str, set[str]]) -> Iterator[Problem]:
    """Warnings about what validators met in one record."""
    lookups = context.lookups
    yield from lookups.warnings
    found = [(mod, "undeclared", _undeclared(mod, id, builds_on)) for mod, _, id in lookups.references if mod]
    for path, asset in lookups.assets:
        if path != asset.path:
            found.append((path.mod, "path", f'"{path}" is really named "{asset.path}". Write that.'))
    for mod, code, message in found:
        if message:
            write = next(write for write in reversed(draft.writes) if write.document.mod == mod)
            yield write.document.problem(write.at, code, message, warning=True)
