"""Settings that ease the game. They are stored with the others, and so in recordings."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from threehearts import Button, Control, Game

_CHARACTERS_A_SECOND = {"slow": 25, "normal": 50, "fast": 110, "instant": 1e6}
_STEADY_BELOW = 0.5
_NEVER_TOGGLED = (Button.PAUSE | Button.BACK | Button.SUSPEND | Button.BEGIN | Button.CLICK).value
TextSpeed = Literal["ui.assist.slow", "ui.assist.normal", "ui.assist.fast", "ui.assist.instant"]


def _assist(name: str, unit: str = "%", *, about: bool = True, **limits: Any) -> Any:
    return Field(
        title=f"ui.assist.{name}",
        description=f"ui.assist.{name}.about" if about else None,
        json_schema_extra={"page": "assists", "unit": unit},
        **limits,
    )


class Assists(BaseModel):
    """The player's choices on the Assists page. For most of them, a property gives the number to work with."""

    speed_percent: Annotated[int, _assist("speed", ge=50, le=100, multiple_of=10)] = 100
    """How fast the game runs outside menus."""
    damage_percent: Annotated[int, _assist("damage", ge=0, le=100, multiple_of=10)] = 100
    """How much of any damage the player takes. `threehearts_world.hurt` applies it."""
    shake_percent: Annotated[int, _assist("shake", about=False, ge=0, le=100, multiple_of=25)] = 100
    """How hard the screen shakes."""
    flash_percent: Annotated[int, _assist("flash", ge=0, le=100, multiple_of=25)] = 100
    """How bright flashes are."""
    text_percent: Annotated[Literal[100, 115, 130], _assist("text_size")] = 100
    """How large the text of menus, dialogue, prompts and HUDs is."""
    text_speed: Annotated[TextSpeed, _assist("text_speed", "", about=False)] = "ui.assist.normal"
    """How fast a line of dialogue appears."""
    holding: Annotated[Literal["ui.assist.hold", "ui.assist.toggle"], _assist("holding", "")] = "ui.assist.hold"
    """Whether a button must be held down, or one press holds it and the next lets it go."""

    @property
    def shake(self) -> float:
        """`threehearts_world.shake` already multiplies by it."""
        return self.shake_percent / 100

    @property
    def flash(self) -> float:
        """Multiply the alpha of a flash by it."""
        return self.flash_percent / 100

    @property
    def blinks(self) -> bool:
        """Whether a warning may blink. If not, draw it steadily."""
        return self.flash >= _STEADY_BELOW

    @property
    def text_scale(self) -> float:
        """Multiply a text size by it."""
        return self.text_percent / 100

    @property
    def characters_a_second(self) -> float:
        """How many characters of dialogue appear in a second."""
        return _CHARACTERS_A_SECOND[self.text_speed.rpartition(".")[2]]


def assists(game: Game) -> Assists:
    """The player's choices on the Assists page."""
    return game.shell.settings.of_plugin("ui", Assists)


def _toggling(game: Game) -> int:
    return sum(control.bit for control in game.content.of(Control).values() if control.toggles)


def tell_the_devices(game: Game) -> None:
    """Speed and toggling are applied before input is recorded, so no scene has to know of them."""
    chosen, controls, paused = assists(game), game.shell.devices, game.paused
    controls.speed, controls.toggled = 1 if paused else chosen.speed_percent / 100, 0
    if chosen.holding == "ui.assist.toggle":  # A button toggles wherever holding it does something.
        always = 0 if paused else game.cached("ui:toggles", lambda: _toggling(game))
        controls.toggled = controls.asked & ~_NEVER_TOGGLED | always
    controls.asked = 0
