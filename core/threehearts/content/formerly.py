"""Reads each record's `formerly`, and refuses any that would give an id two meanings."""

import re
from collections.abc import Mapping

from threehearts.content.context import Context
from threehearts.content.document import qualify
from threehearts.content.drafts import Draft, Drafts
from threehearts.mods.manifest import MOD_ID
from threehearts.problems import Problem

MAX_FORMER_IDS = 64
_ID = re.compile(rf"({MOD_ID.pattern}:)?\w[\w-]*")


def read_formerly(drafts: Drafts, context: Context) -> list[Problem]:
    """Fills `context.renames`. Of two claims on one id, the later mod's is the error."""
    renames, problems = context.renames, []
    for kind, siblings in drafts.by_kind.items():
        for draft in (draft for draft in siblings.values() if "formerly" in draft.body):
            names, at = draft.body["formerly"], (*draft.at, "formerly")
            if not isinstance(names, list) or not all(isinstance(name, str) and _ID.fullmatch(name) for name in names):
                message = f'{draft.label}: "formerly" is a list of ids, like ["old_name"].'
                problems.append(draft.document.problem(at, "invalid", message))
            elif len(names) > MAX_FORMER_IDS:
                message = f"{draft.label}: it has over {MAX_FORMER_IDS} former ids, which is the limit. Remove some."
                problems.append(draft.document.problem(at, "limit", message))
            else:
                for index, id in enumerate(map(qualify, names)):
                    if clash := _clash(draft, id, siblings, renames.in_kind(kind, id)):
                        problems.append(draft.document.problem((*at, index), "duplicate", f"{draft.label}: {clash}"))
                    else:
                        renames.former.setdefault(id, {})[kind] = draft.id
    renames.ids = drafts.by_kind
    renames.serves_as = {kind: model.serves_as for kind, model in context.kinds.items()}
    if renames:
        coded = (mod for mod in context.mods.values() if mod.has_code)
        renames.scene_makers = {mod.id for mod in coded if any(b"add_scenes" in one for one in mod.sources.values())}
    return problems


def _clash(draft: Draft, id: str, siblings: Mapping[str, Draft], claimant: str) -> str | None:
    if id == draft.id:
        return 'it cannot be "formerly" itself. List only its earlier ids.'
    if other := siblings.get(id):
        back = other.body.get("formerly")
        if isinstance(back, list) and any(isinstance(name, str) and qualify(name) == draft.id for name in back):
            fix = "Two records cannot swap ids, so give one a new id."
            return f'a circle: it is formerly "{id}", which is formerly "{draft.id}". {fix}'
        fix = "Remove that record" if other.document.mod == draft.document.mod else "Name that mod under [conflicts]"
        return f'"{id}" cannot be a former id, as it is still defined at {_place(other)}. {fix}, or drop the id here.'
    if claimant not in (id, draft.id):
        other = siblings[claimant]
        return f'"{id}" is a former id of "{claimant}" already, at {_place(other)}. Only one record can take its place.'
    return None


def _place(draft: Draft) -> str:
    return f"{draft.document.mod}/{draft.document.file}:{draft.document.line((*draft.at, 'id'))}"
