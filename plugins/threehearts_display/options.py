from typing import Literal

from pydantic import BaseModel, Field


class DisplayOptions(BaseModel):
    fullscreen: bool = Field(default=False, title="display.fullscreen", description="display.fullscreen.about")
    stretch: bool = Field(default=False, title="display.stretch", description="display.stretch.about")
    keys: Literal["display.keys.wasd", "display.keys.arrows"] = Field(default="display.keys.wasd", title="display.keys")
    volume: int = Field(default=80, ge=0, le=100, multiple_of=10, title="display.volume")
