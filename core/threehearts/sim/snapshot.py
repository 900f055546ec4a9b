"""The whole state of a game as plain data: the one form behind saves, recordings, reloads and the digest."""

import hashlib
import json
from typing import Annotated

from packaging.version import Version
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from threehearts.sim.entity import MOST_HP
from threehearts.sim.inputs import Input, buttons_named, names_of
from threehearts.sim.state import StoredPart

FIRST_UID = 1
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


class StoredPlayer(BaseModel):
    """A player's entity and last input. Buttons go by name, since their bits differ from one process to the next."""

    uid: int = FIRST_UID
    move: tuple[int, int] = (0, 0)
    buttons: list[str] = Field(default=[], max_length=300)
    pointer: tuple[int, int] | None = None
    typed: str = ""

    @classmethod
    def of(cls, uid: int, given: Input) -> "StoredPlayer":
        return cls(uid=uid, move=given[:2], buttons=names_of(given.buttons), pointer=given.pointer, typed=given.typed)

    def input(self) -> Input:
        return Input(*self.move, int(buttons_named(self.buttons)), self.pointer, self.typed)


class WaitingRun(BaseModel):
    """The game as it stood in a scene that cannot be played for now."""

    state: "Snapshot"
    version: VersionText | None = None  # The least that the scene's mod must have.
    record: tuple[str, str] | None = None  # The kind and id of a record that must be back.
    by_choice: bool = False  # The player left it, so a load does not take it up unasked.


class Snapshot(BaseModel):
    """One moment of a game. Its shape belongs to the save format, so hand it on whole."""

    seed: int
    """What all its chance comes from. `Snapshot(seed=7)` is a new game."""
    tick: int = 0
    """How many ticks had been played."""
    scene: str = ""
    """The id of its scene."""
    panels: list[str] = []
    players: list[StoredPlayer] = Field(default=[StoredPlayer()], min_length=1)
    draws: dict[str, int] = {}
    seeds: dict[str, int] = {}  # For the streams whose names start so, in place of `seed`.
    next_uid: int = FIRST_UID + 1
    entities: list[StoredEntity] = [StoredEntity(uid=FIRST_UID, id="player")]
    shelved: list[StoredEntity] = []
    plugins: dict[str, StoredPart] = {}
    going_to: str | None = None  # A scene that was asked for while another was being entered.
    waiting: list[WaitingRun] = []

    @model_validator(mode="after")
    def _has_its_players(self) -> "Snapshot":
        if not {player.uid for player in self.players} <= {entity.uid for entity in self.entities}:
            raise ValueError("a player is missing")
        return self

    def digest(self) -> str:
        """A hash of all of it."""
        text = json.dumps(self.model_dump(), sort_keys=True)
        return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()

    def state_by_plugin(self) -> dict[str, dict[str, object]]:
        """Each plugin's saved fields, under its id."""
        return {plugin: part.fields for plugin, part in self.plugins.items()}
