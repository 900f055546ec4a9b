"""Tells the player, once, what the save holds of records that a loaded mod no longer has."""

import json
import re
from collections import Counter

from threehearts.content.schema import Ref
from threehearts.sim.game import Game
from threehearts.sim.models import model_of
from threehearts.sim.saved_ids import visit_ids
from threehearts.sim.state import StoredPart, schema_of, version_of
from threehearts.sim.waiting import owner_of

_CORE, _TOLD = "core", "set_aside"
_MOST_NAMED = 8
_OWNER = re.compile(r'"([\w-]+):')


def tell_of_what_is_set_aside(game: Game) -> None:
    """The save remembers what was told. An absent mod's things are left to the question about that mod."""
    rules, stored = game._rules, game._parts.stored
    told = stored[_CORE].fields.get(_TOLD, []) if _CORE in stored else []
    counts = _lacking(game)
    counts.update(entity.id for entity in game._shelved.values())
    lacking = sorted(id for id in counts if owner_of(id) in rules.versions)
    if news := [id for id in lacking if id not in told]:
        things = [f"{id} ×{counts[id]}" if counts[id] > 1 else id for id in news[:_MOST_NAMED]]
        things += [f"+{len(news) - _MOST_NAMED}"] * (len(news) > _MOST_NAMED)
        game.shell.notify(game.text("core.set_aside", things=", ".join(things)), warning=True)
    stored.pop(_CORE, None)
    if known := sorted((*lacking, *(id for id in told if owner_of(id) not in rules.versions))):
        stored[_CORE] = StoredPart(fields={_TOLD: known})


def _lacking(game: Game) -> Counter[str]:
    """The ids that state marks with `Ref(kind)` and the kind lacks, with their counts."""
    rules, content, counts = game._rules, game.content, Counter[str]()

    def note(id: str, ref: Ref | None, count: int) -> str:
        if ref and ref.kind:
            kind = content._kind_for(ref.kind, ref._package)
            if kind in content and content.present_id(kind, id) not in content[kind]:
                counts[id] += count
        return id

    # A built-in record only goes missing by a patch, so most parts need no closer look.
    changeable = (rules.versions.keys() - rules.guards.built_in) | content._deleted_from
    for owner, part in game._parts.stored.items() if changeable else ():
        if owner != _CORE and not changeable.isdisjoint(_OWNER.findall(json.dumps(part.fields))):
            model = type(game._parts.live[owner]) if owner in game._parts.live else model_of(owner, part, rules)
            if model and version_of(model) == part.version:
                visit_ids(schema_of(model), part.fields, note)
    return counts
