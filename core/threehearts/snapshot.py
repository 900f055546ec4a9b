"""The whole state of a game as plain data: the one form behind saves, recordings, reloads and the digest."""

import hashlib
import json
from typing import Annotated

from packaging.version import Version
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from threehearts.entity import MOST_HP
from threehearts.inputs import Input
from threehearts.parts import StoredPart

PLAYER_UID = 1
VersionText = Annotated[str, AfterValidator(lambda text: text and str(Version(text)))]


class StoredEntity(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)
    uid: int
    id: str
    x: float = 0.0
    y: float = 0.0
    hp: int = Field(default=1, ge=0, le=MOST_HP)
    max_hp: int = Field(default=1, ge=1, le=MOST_HP)
    parts: dict[str, StoredPart] = {}


class WaitingRun(BaseModel):
    """The game as it stood in a scene that cannot be played for now."""

    state: "Snapshot"
    version: VersionText | None = None  # The least that the scene's mod must have.
    record: tuple[str, str] | None = None  # The kind and id of a record that must be back.
    by_choice: bool = False  # The player left it, so a load does not take it up unasked.


class Snapshot(BaseModel):
    seed: int
    tick: int = 0
    scene: str = ""
    panels: list[str] = []
    input: Input = Input()
    draws: dict[str, int] = {}
    next_uid: int = PLAYER_UID + 1
    entities: list[StoredEntity] = [StoredEntity(uid=PLAYER_UID, id="player")]
    shelved: list[StoredEntity] = []
    plugins: dict[str, StoredPart] = {}
    going_to: str | None = None  # A scene that was asked for while another was being entered.
    waiting: list[WaitingRun] = []

    @model_validator(mode="after")
    def _has_player(self) -> "Snapshot":
        if all(entity.uid != PLAYER_UID for entity in self.entities):
            raise ValueError("the player is missing")
        return self

    def digest(self) -> str:
        # `going_to` shows in the next tick. Leaving these out keeps the checkpoints of format 1 true.
        unhashed = {"going_to"} if self.waiting else {"going_to", "waiting"}
        text = json.dumps(self.model_dump(exclude=unhashed), sort_keys=True)
        return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
