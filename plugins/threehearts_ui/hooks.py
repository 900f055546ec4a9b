from collections.abc import Iterable

from threehearts import Frame, Game, Mod, hookspec
from threehearts_ui.menu import Entry


@hookspec
def pause_entries(game: Game) -> Iterable[Entry] | None:
    """Rows for the pause menu. It is also asked while drawing, so only a row's `choose` may change state."""


def _checked_entries(answer: Iterable[object] | None) -> list[Entry]:
    entries = list(answer or ())
    for entry in entries:
        if not isinstance(entry, Entry):
            raise TypeError(f"the hook returns a list of Entry, and {entry!r} is none")
        if not all(isinstance(text, str) for text in (entry.label, entry.value, entry.note)):
            raise TypeError(f"the label, value and note of an Entry are text, unlike those of {entry!r}")
        Frame().rect(0, 0, entry.level or 0, 1, entry.color)  # As drawing it would.
    return entries  # type: ignore[return-value]


pause_entries.check = _checked_entries  # type: ignore[attr-defined]


@hookspec
def mod_entries(game: Game, mod: Mod | None) -> Iterable[Entry] | None:
    """Rows for a mod's page, or with None for the top of the mod screen. It is also asked while drawing."""


mod_entries.check = _checked_entries  # type: ignore[attr-defined]


@hookspec
def match_saved_mods(game: Game, profile: str) -> None:
    """Called on the title screen when the player asks for the mods that the profile in use was saved with."""


@hookspec
def profile_progress(game: Game) -> str | None:
    """A few words on how far a profile has come, for the title screen. `game` is that profile's, only to be read."""


@hookspec
def draw_title_picture(game: Game, frame: Frame) -> None:
    """Called for each frame of the title screen, after the game's `picture` and before the menu, to draw behind it."""
