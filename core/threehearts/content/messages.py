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


def from_detail(draft: Draft, model: type[Record], detail: ErrorDetails, drafts: Drafts, context: Context) -> Problem:
    path = tuple(step for step in detail["loc"] if step != "[key]")
    sort, facts = detail["type"], detail.get("ctx", {})
    error = facts.get("error")
    if isinstance(error, AssetFault):
        return error.problem(error.mod, "")
    if isinstance(error, Flaw):
        return from_flaw(draft, path, error)
    if isinstance(error, MissingRecord):
        target = drafts.by_kind.get(error.kind, {}).get(error.id)
        if target and (patch := target.deleted_by):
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
