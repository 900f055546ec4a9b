"""Refuses to delete what code relies on. What other records rely on is found by their references."""

from collections.abc import Iterator, Mapping

from threehearts.content.drafts import Draft, Drafts
from threehearts.content.schema import Record
from threehearts.problems import Problem


def refused_deletions(kinds: Mapping[str, type[Record]], drafts: Drafts, order: list[str]) -> Iterator[Problem]:
    """`order` is that in which the mods load."""
    for name, model in kinds.items():
        for kind, id in model.named_by_code:
            if (draft := drafts.by_kind.get(kind, {}).get(id)) and draft.deleted_by:
                yield refusal(draft, 'the game\'s code names it. Change it with "set" instead.')
        records = drafts.by_kind[name].values()
        if model.never_empty and records and all(draft.deleted_by for draft in records):
            last = max(
                records, key=lambda draft: order.index(draft.deleted_by.document.mod if draft.deleted_by else "")
            )
            yield refusal(last, f"it is the last of the {name}, and the game needs one. Keep it, or add your own.")


def refusal(draft: Draft, reason: str) -> Problem:
    patch = draft.deleted_by
    assert patch
    return patch.document.problem((*patch.at, "delete"), "reference", f"{draft.label} cannot be deleted: {reason}")
