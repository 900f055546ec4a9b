"""The whole state of a game as plain data: the one form behind saves, recordings, reloads and the digest."""

import hashlib
import json

from pydantic import BaseModel, ConfigDict, Field, model_validator

from threehearts.inputs import Input
from threehearts.parts import StoredPart

PLAYER_UID = 1


class StoredEntity(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)
    uid: int
    id: str
    x: float = 0.0
    y: float = 0.0
    hp: int = Field(default=1, ge=0, le=2**63)
    max_hp: int = Field(default=1, ge=1, le=2**63)
    parts: dict[str, StoredPart] = {}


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

    @model_validator(mode="after")
    def _has_player(self) -> "Snapshot":
        if all(entity.uid != PLAYER_UID for entity in self.entities):
            raise ValueError("the player is missing")
        return self

    def digest(self) -> str:
        text = json.dumps(self.model_dump(), sort_keys=True)
        return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
