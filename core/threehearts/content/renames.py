"""What each former id has become."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

SCENES = "scenes"  # Stands for a kind in `Ref(follows=...)`, though a scene is no record.


@dataclass
class Renames:
    """It is false if no record has a former id."""

    former: dict[str, dict[str, str]] = field(default_factory=dict)  # former id -> kind -> present id
    ids: Mapping[str, Collection[str]] = field(default_factory=dict)  # kind -> its present ids
    serves_as: Mapping[str, str] = field(default_factory=dict)  # kind -> `Record.serves_as`
    scene_makers: Collection[str] = ()  # The mods whose code adds scenes.

    def __bool__(self) -> bool:
        return bool(self.former)

    def in_kind(self, kind: str, id: str) -> str:
        return self.former[id].get(kind, id) if id in self.former else id

    def holders(self, id: str) -> list[str]:
        """The kinds that have or had an id. Art counts only if nothing else does: it often shares its subject's id."""
        kinds = [kind for kind, ids in self.ids.items() if id in ids or kind in self.former.get(id, ())]
        return [kind for kind in kinds if self.serves_as[kind] != "art"] or kinds

    def meanings(self, id: str) -> list[str]:
        return list(dict.fromkeys(self.in_kind(kind, id) for kind in self.holders(id))) if id in self.former else [id]

    def serving_as(self, what: str, kinds: Iterable[str]) -> list[str]:
        return [kind for kind in kinds if self.serves_as[kind] == what]

    def follow(self, id: str, kinds: Collection[str] | None = None) -> str:
        """An id of one of the kinds, or of any. It stays as it is where the kinds that know it disagree."""
        if id not in self.former:
            return id
        if kinds is None:
            kinds = self.holders(id)
        elif SCENES in kinds:
            # Code may have a scene that is named like a record, so only a mod without any is taken on trust.
            on_trust = [] if id.partition(":")[0] in self.scene_makers else self.holders(id)
            kinds = self.serving_as("scene", self.holders(id)) or on_trust
        answers = {self.in_kind(kind, id) for kind in kinds if kind in self.former[id] or id in self.ids.get(kind, ())}
        return answers.pop() if len(answers) == 1 else id

    def same(self, one: str, other: str) -> bool:
        """Whether two whole ids name one record of some kind."""
        if not self.former:
            return one == other
        kinds = (*self.former.get(one, ()), *self.former.get(other, ()))
        return one == other or any(self.in_kind(kind, one) == self.in_kind(kind, other) for kind in kinds)
