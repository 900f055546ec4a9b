"""What the garden remembers of bond scenes and pairs. How far a scene has got is in the progress of its steps."""

from dataclasses import dataclass, field
from typing import Annotated

from threehearts import NO_REPEATS, Ref

SceneId = Annotated[str, Ref(follows="bond_scenes")]
WorkId = Annotated[str, Ref(follows="pair_works")]


@dataclass(slots=True)
class Bookmark:
    """Where the gardener stood on setting off to see someone."""

    region: Annotated[str, Ref(follows="regions")]
    x: float
    y: float


@dataclass(slots=True)
class Friendship:
    offered: Annotated[list[SceneId], NO_REPEATS] = field(default_factory=list)
    announced: Annotated[list[SceneId], NO_REPEATS] = field(default_factory=list)
    playing: SceneId | None = None
    going_to: SceneId | None = None  # Between choosing to go and see someone, and arriving.
    bookmark: Bookmark | None = None
    asked: dict[WorkId, int] = field(default_factory=dict)  # When each pair was last asked, by the garden's clock.
    played_at: int = 0  # When the last scene ended.
    greeted: dict[SceneId, int] = field(default_factory=dict)  # When each graduate last greeted a guest or a newcomer.
