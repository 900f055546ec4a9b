from pydantic import BaseModel


class UiState(BaseModel):
    cursors: dict[str, int] = {}  # panel -> its chosen row
    subject: str = ""  # The mod that the open page is about.
    asking_about: str = ""  # The mod whose code awaits consent.
    editing: str | None = None  # The setting that is being typed.
    draft: str = ""
    complaint: str = ""
