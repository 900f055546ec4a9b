"""The pages that search the sources, list a mod's versions, and keep the sources themselves."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from threehearts_tools.catalog.offers import Catalog, Offer, newest
from threehearts_tools.catalog.plans import Plan, plan_install
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.solving import Need
from threehearts_tools.catalog.sources import add_source, remove_source
from threehearts_tools.catalog.words import Line, plain
from threehearts_tools.screens.changing import propose
from threehearts_tools.screens.desk import Desk
from threehearts_ui import Card, CardList, CardRow, theme


def find(desk: Desk) -> None:
    desk.work(partial(_read, desk), lambda _: desk.show(_Search(desk).describe))


def versions(desk: Desk, id: str) -> None:
    desk.work(partial(_read, desk), lambda _: _show_versions(desk, id))


def _read(desk: Desk, progress: Progress) -> None:
    catalog = desk.look(at_sources=True)
    catalog.read(progress)
    catalog.search("")  # Its first search is the slow one.


@dataclass
class _Rows(Sequence[CardRow]):
    """Of ten thousand mods, only those on the open page get a row."""

    first: list[CardRow]
    ids: list[str]
    row_of: Callable[[str], CardRow]

    def __len__(self) -> int:
        return len(self.first) + len(self.ids)

    def __getitem__(self, index: Any) -> Any:
        return self.first[index] if index < len(self.first) else self.row_of(self.ids[index - len(self.first)])


class _Search:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._query = desk, ""
        self._list = functools.lru_cache(maxsize=1)(self._make_list)

    def describe(self) -> CardList:
        return self._list(self._desk.catalog, self._query)

    def _make_list(self, catalog: Catalog, query: str) -> CardList:
        desk, found = self._desk, catalog.search(query)
        type_in = partial(desk.ask_for, "search", query, partial(setattr, self, "_query"))
        rows = [
            desk.row("search", type_in, query),
            desk.row("sources", partial(_show_sources, desk), str(len(catalog.sources.places))),
        ]
        if catalog.failures:
            card = Card(desk.text("find.failed"), [(text, theme.DANGER) for text in desk.said(catalog.failures)])
            rows.insert(0, CardRow(card.title, lambda: card, partial(_read_again, desk), desk.text("find.again")))
        footer = desk.text("find.count" if catalog.sources.places else "find.examples", count=f"{len(found):,}")
        return CardList(desk.text("find"), _Rows(rows, found, partial(self._row, catalog)), footer)

    def _row(self, catalog: Catalog, id: str) -> CardRow:
        desk, have, offer = self._desk, catalog.here.get(id), newest(catalog.offers(id))
        value, color = offer.version, theme.MUTED
        if have and have.number < offer.number:
            value, color = desk.text("find.newer", version=offer.version), theme.ACCENT
        elif have:
            mod = catalog.mods[offer.id]
            value, color = desk.game.text(f"ui.mod.{mod.status}"), theme.GOOD if mod.loaded else theme.MUTED
        name, about = plain(offer.about.translated(desk.shell.lang).name), partial(desk.card_of, offer)
        return CardRow(name, about, partial(_show_versions, desk, offer.id), value, color)


def _read_again(desk: Desk) -> None:
    desk.work(partial(_read, desk), lambda _: None)


def _show_versions(desk: Desk, id: str) -> None:
    def row(offer: Offer) -> CardRow:
        have = desk.catalog.here.get(id)
        kind = "on" if offer is have else "install" if have is None else "update"
        kind = "downgrade" if have and offer.number < have.number else kind
        requires = ", ".join(f"{other} {versions}".removesuffix(" *") for other, versions in offer.requires.items())
        needs = desk.text("requires", mods=requires) if requires else ""
        card = partial(desk.card_of, offer, (needs, theme.MUTED))
        if offer is have and desk.catalog.mods[id].loaded:
            return CardRow(
                desk.text("version.have", version=offer.version), card, None, desk.game.text("ui.mod.loaded")
            )

        def plan(progress: Progress) -> Plan:
            return plan_install(desk.look(), [Need(id, f"=={offer.version}")], progress)

        return CardRow(
            desk.text(f"version.{kind}", version=offer.version), card, partial(propose, desk, plan, "install.none")
        )

    @functools.lru_cache(maxsize=1)
    def describe(catalog: Catalog) -> CardList:
        offers = sorted(catalog.offers(id), key=lambda offer: offer.number.is_prerelease)
        back = CardRow.plain(desk.game.text("ui.back"), "", desk.back)
        return CardList(id, [*map(row, offers), back], " ".join(desk.said(catalog.failures)))

    desk.show(lambda: describe(desk.catalog))


def _show_sources(desk: Desk) -> None:
    def changed(line: Line) -> None:
        desk.back_to_the_first()
        desk.work(partial(_read, desk), lambda _: desk.tell("done", [line]))

    def add(text: str) -> None:
        if text:
            desk.work(partial(add_source, text), changed)

    def offer_to_remove(place: str) -> None:
        remove = partial(desk.attempt, partial(remove_source, place), changed)
        answers = [desk.row("sources.keep", desk.back, place=place), desk.row("sources.remove", remove, place=place)]
        desk.show(lambda: CardList(desk.text("sources"), answers, notice=True))

    rows = [desk.row("sources.add", partial(desk.ask_for, "sources.add", "", add))]
    for place in desk.catalog.sources.places:
        rows.append(CardRow.plain(plain(place), desk.text("sources.one", place=place), partial(offer_to_remove, place)))
    desk.show(lambda: CardList(desk.text("sources"), rows))
