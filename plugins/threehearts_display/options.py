from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from threehearts_display.sizes import AUTO, size_choices

KeyName = Annotated[str, Field(max_length=40)]
Preset = Literal["display.keys.wasd", "display.keys.arrows"]


def _on(page: str, title: str, unit: str = "", choices: Any = None, **limits: Any) -> Any:
    return Field(
        title=f"display.{title}",
        description=f"display.{title}.about",
        json_schema_extra={"page": page, "unit": unit, "choices": choices},
        **limits,
    )


class DisplayOptions(BaseModel):
    fullscreen: Annotated[bool, _on("display", "fullscreen")] = False
    size: Annotated[str, _on("display", "size", choices=size_choices, max_length=20)] = AUTO
    stretch: Annotated[bool, _on("display", "stretch")] = False
    keys: Annotated[Preset, _on("controls", "keys")] = "display.keys.wasd"
    dead_zone: Annotated[int, _on("controls", "dead_zone", "%", ge=5, le=50, multiple_of=5)] = 25
    volume: int = Field(default=80, ge=0, le=100, multiple_of=10, title="display.volume")
    # action -> its three bindings, each None where the preset's holds and "" where the player cleared it
    rebound: dict[str, tuple[KeyName | None, KeyName | None, KeyName | None]] = Field(
        default={}, json_schema_extra={"page": None}
    )
