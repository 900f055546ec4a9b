"""A record's text that has plural forms, of which `fill_in` chooses one."""

from collections.abc import Callable, Iterable, Mapping
from typing import Self, SupportsIndex

from threehearts.content.placeholders import filled
from threehearts.content.wordings import Wording


class CountedText(str):
    """As a string it is the most general form, so code that knows nothing of the others can still show it."""

    __slots__ = ("wordings",)
    wordings: tuple[Wording, ...]  # To try in turn, since one may lack the form for a number.

    @classmethod
    def of(cls, wordings: Iterable[Wording], change: Callable[[str], str]) -> Self:
        changed = tuple(
            one._replace(forms={form: change(text) for form, text in one.forms.items()}) for one in wordings
        )
        text = cls(form_for(changed, {}))
        text.wordings = changed
        return text

    def __getitem__(self, part: SupportsIndex | slice) -> str:
        """To cut it short is to cut each form."""
        return self.of(self.wordings, lambda text: text[part]) if isinstance(part, slice) else str(self)[part]


def form_for(wordings: Iterable[Wording], values: Mapping[str, object]) -> str:
    return next(filter(None, (one.form(values.get(one.by or "")) for one in wordings)), "")


def forms_of(text: str) -> object:
    """Equal for two texts that read alike with every number."""
    return text.wordings if isinstance(text, CountedText) else text


def fill_in(text: str, /, **values: object) -> str:
    """The text with each `{name}` filled in. A record's text takes the plural form for its number, and a Korean
    particle after a placeholder, like `{name}이(가)`, takes its right form."""
    return filled(form_for(text.wordings, values) if isinstance(text, CountedText) else text, values)
