"""Holds the open pages, and runs their slow work beside the frames."""

import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from threehearts import Frame, Game, Input, Question, Refusal
from threehearts.tooling import Selection
from threehearts_tools.catalog.offers import Catalog, Offer
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.words import Line, plain, size_in_words
from threehearts_ui import Card, CardList, CardPage, CardRow, TypingPage, theme

T = TypeVar("T")
_MOST_PICTURES = 64


def _beside(work: Callable[[], T]) -> Future[T]:
    """Not an executor, whose thread would keep the game from ending while a server is silent."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="mods", daemon=True).start()
    return future


class Desk:
    """It is the open `Question` for as long as it has a page."""

    catalog: Catalog  # There is one once `look` has run.

    def __init__(self, game: Game) -> None:
        self.game, self.shell = game, game.shell
        self._pages: list[Question] = []
        self._job: tuple[Future[Any], Callable[[], None]] | None = None
        self._pictures: dict[object, Future[bytes | None]] = {}

    def answer(self, given: Input) -> None:
        if self._job and self._job[0].done():
            finish, self._job = self._job[1], None
            finish()
        else:
            self._pages[-1].answer(given)

    def draw(self, frame: Frame) -> None:
        self._pages[-1].draw(frame)

    def text(self, key: str, /, **values: object) -> str:
        return Line(key, **values).said(self.game.text)

    def said(self, lines: Iterable[object]) -> list[str]:
        return [line.said(self.game.text) if isinstance(line, Line) else plain(line) for line in lines]

    def row(self, key: str, choose: Callable[[], object], value: str = "", **values: object) -> CardRow:
        return CardRow.plain(self.text(key, **values), self.text(f"{key}.about", **values), choose, value)

    def show(self, describe: Callable[[], CardList], back: Callable[[], object] | None = None) -> None:
        self._push(CardPage(self.game, describe, back or self.back))

    def back(self) -> None:
        self._pages.pop()
        self.shell.question = self if self._pages else None

    def back_to_the_first(self) -> None:
        del self._pages[1:]

    def tell(self, key: str, lines: Sequence[object], color: str = theme.TEXT) -> None:
        card = Card("", [(text, color) for text in self.said(lines)])
        rows = [CardRow(self.game.text("ui.back"), lambda: card, self.back)]
        self.show(lambda: CardList(self.text(key), rows, notice=True))

    def ask_for(self, key: str, text: str, then: Callable[[str], object], **values: object) -> None:
        def done(answer: str | None) -> None:
            self.back()
            if answer is not None:
                then(answer)

        self._push(TypingPage(self.game, self.text(key), self.text(f"{key}.about", **values), text, done))

    def attempt(self, action: Callable[[], T], then: Callable[[T], object]) -> None:
        """A refusal gets a page, in place of `then`."""
        try:
            result = action()
        except Refusal as refusal:
            self.tell("refused", refusal.args, theme.DANGER)
        else:
            then(result)

    def work(
        self, job: Callable[[Progress], T], then: Callable[[T], object], tidy: Callable[[], object] = lambda: None
    ) -> None:
        """Show a job's progress until it ends. `tidy` is called in place of `then` if it fails or is cancelled."""
        progress = Progress()
        future = _beside(partial(job, progress))

        def cancel() -> None:
            progress.cancelled, self._job = True, None
            future.add_done_callback(lambda _: tidy())
            self.back()

        def finish() -> None:
            self.back()
            if future.exception():
                tidy()
            self.attempt(future.result, then)

        rows = [CardRow(self.text("cancel"), partial(self._progress_card, progress), cancel)]
        self._job = future, finish
        self.show(lambda: CardList(self.text("working"), rows, notice=True), cancel)

    def look(self, *, at_sources: bool = False) -> Catalog:
        """For a job: see what is installed now. With `at_sources`, what was read of them is forgotten."""
        selection, earlier = self.shell.find(Selection), None if at_sources else getattr(self, "catalog", None)
        assert selection
        self.catalog = Catalog(selection, self.shell.settings, earlier)
        return self.catalog

    def card_of(self, offer: Offer, *more: tuple[str, str]) -> Card:
        where = self.text("from", size=size_in_words(offer.size), place=offer.source) if offer.source else ""
        return Card.of_mod(self.game, offer.about, offer.code, self._picture(offer), *more, (where, theme.MUTED))

    def _push(self, page: Question) -> None:
        self._pages.append(page)
        self.shell.question = self

    def _progress_card(self, progress: Progress) -> Card:
        done, total, doing = progress.done, progress.total, progress.doing
        amount = self.text("amount", done=size_in_words(done), total=size_in_words(total)) if total else ""
        lines = [(doing.said(self.game.text) if doing else "", theme.TEXT), (amount, theme.MUTED)]
        return Card("", lines, progress=done / total if total else None)

    def _picture(self, offer: Offer) -> bytes | None:
        """One is fetched at a time, so scrolling through a long list asks the source for few."""
        key, known = (offer.id, offer.source), self._pictures
        if key not in known and all(future.done() for future in known.values()):
            known[key] = _beside(offer.picture)
            if len(known) > _MOST_PICTURES:
                del known[next(iter(known))]
        return known[key].result() if key in known and known[key].done() and not known[key].exception() else None
