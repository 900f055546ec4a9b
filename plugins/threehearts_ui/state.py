from pydantic import BaseModel


class UiState(BaseModel):
    cursors: dict[str, int] = {}  # panel -> its chosen row
    column: int = 0  # of the table of controls
    holding: tuple[int, int] | None = None  # The first and last tick of a direction that was pushed in a menu.
    subject: str = ""  # The mod, the page of options or the profile that the open page is about.
    asking_about: str = ""  # The restore point that awaits a yes.
    editing: str | None = None  # The setting that is being typed.
    draft: str = ""
    complaint: str = ""
    offers: int = 0  # How many names for a new profile were passed over.
