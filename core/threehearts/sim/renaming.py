"""Brings a snapshot up to date with the records that have been renamed since it was taken."""

import json

from threehearts.sim.models import model_of
from threehearts.sim.rules import Rules
from threehearts.sim.snapshot import Snapshot, StoredEntity, WaitingRun
from threehearts.sim.state import StoredPart, schema_of


def renamed(snapshot: Snapshot, rules: Rules) -> Snapshot:
    """A part whose model cannot be told yet is brought up to date when its plugin opens it."""
    if not (carrier := rules.carrier):
        return snapshot
    return snapshot.model_copy(
        update={
            "scene": carrier.scene(snapshot.scene),
            "going_to": snapshot.going_to and carrier.scene(snapshot.going_to),
            "entities": [_entity(entity, rules) for entity in snapshot.entities],
            "shelved": [_entity(entity, rules) for entity in snapshot.shelved],
            "plugins": _parts(snapshot.plugins, rules),
            "waiting": [_run(run, rules) for run in snapshot.waiting],
        }
    )


def _run(run: WaitingRun, rules: Rules) -> WaitingRun:
    record = run.record
    if record and record[0] in rules.content:
        record = record[0], rules.content.present_id(*record)
    return run.model_copy(update={"state": renamed(run.state, rules), "record": record})


def _entity(entity: StoredEntity, rules: Rules) -> StoredEntity:
    """An entity does not say its kind. It is the kind that is spawned, by a plugin that keeps a component on it."""
    renames, id = rules.content._renames, entity.id
    if id in renames.former:
        kinds = renames.holders(id)
        kinds = renames.serving_as("entity", kinds) or kinds
        id = renames.follow(id, [kind for kind in kinds if rules.content._owner_of(kind) in entity.parts] or kinds)
    return entity.model_copy(update={"id": id, "parts": _parts(entity.parts, rules)})


def _parts(parts: dict[str, StoredPart], rules: Rules) -> dict[str, StoredPart]:
    assert rules.carrier
    updated = dict(parts)
    for owner, part in parts.items():
        strings = json.dumps(part.fields, ensure_ascii=False).split('"')
        if not rules.content._renames.former.keys().isdisjoint(strings) and (model := model_of(owner, part, rules)):
            updated[owner] = StoredPart(
                version=part.version, fields=rules.carrier.fields(schema_of(model), part.fields)
            )
    return updated
