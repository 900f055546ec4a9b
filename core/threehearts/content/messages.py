"""Turns pydantic's findings into problems with a file, a line, a cause and a fix."""

import re

from pydantic_core import ErrorDetails

from threehearts.content.context import Context
from threehearts.content.drafts import Draft, Drafts
from threehearts.content.elements import place_of
from threehearts.content.fields import descend, fields_at
from threehearts.content.flaws import AssetFault, Flaw, MissingRecord
from threehearts.content.history import blame
from threehearts.content.schema import Record
from threehearts.expectations import expectation
from threehearts.problems import FileFault, Problem, suggest

_FILE_NAME = re.compile(r"\.[A-Za-z]\w{1,4}$")
_BRANCH = re.compile(r"(function-\w+|tuple|list|dict)\[.*\]")  # Pydantic's label for one form of a field with several.


def at_field(draft: Draft, path: tuple[str | int, ...], code: str, message: str) -> Problem:
    """A problem at the line that last wrote `path`. "{field}" in the message stands for its name."""
    names, place = descend(draft.raw, path)[2], place_of(draft.raw, path)
    write = blame(draft.writes, place)
    if all(write is not own for own in draft.writes[draft.first_own :]):
        write = draft.writes[draft.first_own]  # The parent answers for its own errors. This one came of extending it.
    text = message.replace("{field}", f'"{".".join(names)}"', 1)
    return write.document.problem(write.steps_to(place), code, f"{draft.label}: {text}")


def from_flaw(draft: Draft, path: tuple[str | int, ...], flaw: Flaw) -> Problem:
    if flaw.within:
        asset, line = flaw.within
        return Problem(asset.mod, asset.path, line, "invalid", f"{draft.label}: {flaw}")
    path = (*path, *filter(None, flaw.path.split(".")))
    return at_field(draft, path, "invalid", f"{{field}}: {flaw}" if path else str(flaw))


def causes(details: list[ErrorDetails]) -> list[ErrorDetails]:
    """Less those that only echo another: a list that lost its faulty elements, or a form that was not the one meant."""
    found: list[ErrorDetails] = []
    other_forms: list[ErrorDetails] = []
    for detail in details:
        if detail["type"] == "too_short" and len(detail["input"]) >= detail["ctx"]["min_length"]:
            continue
        path = tuple(step for step in detail["loc"] if not _BRANCH.fullmatch(str(step)))
        is_other_form = detail["type"].endswith("_type") and _BRANCH.fullmatch(str((detail["loc"] or [""])[-1]))
        plain = detail.copy()
        plain["loc"] = path
        (other_forms if is_other_form else found).append(plain)
    for detail in other_forms:
        if all(one["loc"][: len(detail["loc"])] != detail["loc"] for one in found):
            found.append(detail)
    return found


def deleted_target(detail: ErrorDetails, drafts: Drafts) -> Draft | None:
    """The record that is missing, if a patch has deleted it."""
    error = detail.get("ctx", {}).get("error")
    target = drafts.by_kind.get(error.kind, {}).get(error.id) if isinstance(error, MissingRecord) else None
    return target if target and target.deleted_by else None


def from_detail(draft: Draft, model: type[Record], detail: ErrorDetails, drafts: Drafts, context: Context) -> Problem:
    path = tuple(step for step in detail["loc"] if step != "[key]")
    sort, facts = detail["type"], detail.get("ctx", {})
    error = facts.get("error")
    if isinstance(error, AssetFault):
        return error.problem(error.mod, "")
    if isinstance(error, Flaw):
        return from_flaw(draft, path, error)
    if isinstance(error, MissingRecord):
        if (target := deleted_target(detail, drafts)) and (patch := target.deleted_by):
            field = ".".join(descend(draft.raw, path)[2])
            message = f'{target.label} cannot be deleted: {draft.label} needs it in "{field}". Patch that as well.'
            return patch.document.problem(patch.at, "reference", message)
        if _FILE_NAME.search(error.id):  # The file may well be there.
            fix = f'Name the file in a record of "{error.kind}", and write that record\'s id here.'
            return at_field(draft, path, "reference", f"{{field}} takes an id, and no file's name. {fix}")
        return at_field(draft, path, "reference", f"{{field}}: {error}")
    if sort == "extra_forbidden":
        fix = suggest(str(path[-1]), fields_at(model, draft.raw, path[:-1], context))
        return at_field(draft, path, "unknown-field", f"unknown field {{field}}. {fix}")
    if sort == "missing":
        return at_field(draft, path, "missing-field", "{field} is missing. Add it.")
    if error is not None:
        code = error.code if isinstance(error, FileFault) else "invalid"
        return at_field(draft, path, code, f"{{field}}: {error}" if path else str(error))
    return at_field(draft, path, "invalid", f"{{field}} {expectation(detail)}")
