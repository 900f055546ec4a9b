"""Pages that stand outside the game, as a `Question` does.

What they show may depend on the disk and the network, so none of it is state, and no recording passes through them.
"""

from collections.abc import Callable, Mapping

from threehearts import Button, Frame, Game, Input, clean_text
from threehearts_art import Zoom
from threehearts_ui import theme
from threehearts_ui.assisting import assists
from threehearts_ui.cards import CardList, draw_box, draw_cards, layout, whole_box
from threehearts_ui.cursor import direction_of, is_repeat
from threehearts_ui.fitting import fit_text, fitted
from threehearts_ui.rects import Rect, page_areas
from threehearts_ui.widgets import box, key_name, prompt_row

_KEYS = "1234567890-_abcdefghijklmnopqrstuvwxyz./:%~+"
_CASE = "\x0e"
_WORDED = (("case", _CASE), ("space", " "), ("erase", "\b"), ("done", "\r"))
_COLUMNS, _LONGEST = 12, 300


class _Hands:
    """What is new in a tick's input. Whatever is already held when a page opens does nothing."""

    def __init__(self) -> None:
        self._before: Input | None = None
        self._held: int | None = None  # For how many ticks the direction has been.
        self.pressed, self.nudge, self.moved = Button(0), (0, 0), False

    def take(self, given: Input) -> None:
        before, self._before = self._before or given, given
        self.pressed = Button(given.buttons & ~before.buttons)
        self.moved = given.pointer != before.pointer or Button.CLICK in self.pressed
        if (direction := direction_of(given)) != direction_of(before):
            self._held = 0
        elif self._held is not None:
            self._held += 1
        x, y = direction if self._held is not None and (not self._held or is_repeat(self._held)) else (0, 0)
        self.nudge = x, (Button.SCROLL_DOWN in self.pressed) - (Button.SCROLL_UP in self.pressed) or y

    def over(self, zoom: Zoom, areas: Mapping[int, Rect]) -> int | None:
        """The area that the mouse has just moved onto or clicked."""
        at = zoom.to_page(self._before.pointer) if self._before and self.moved else None
        return next((key for key, area in areas.items() if area.contains(*at)), None) if at else None


class CardPage:
    """A `Question` that shows the `CardList` which `describe` returns. Pause calls `back`."""

    def __init__(self, game: Game, describe: Callable[[], CardList], back: Callable[[], object]) -> None:
        self._game, self._describe, self._back = game, describe, back
        self._cursor, self._hands = 0, _Hands()

    def answer(self, given: Input) -> None:
        """Take one tick's input."""
        hands, screen, shell = self._hands, self._describe(), self._game.shell
        rows = screen.rows
        hands.take(given)
        cursor = min(self._cursor, len(rows) - 1)
        laid, click = layout(self._game, screen, cursor), Button.CLICK in hands.pressed
        under, turn = (
            hands.over(laid.zoom, laid.rows),
            (click and hands.over(laid.zoom, laid.turners)) or hands.nudge[0],
        )
        if turn and laid.turners:
            self._cursor = laid.turned(cursor, len(rows), turn)
        else:
            self._cursor = (cursor + hands.nudge[1]) % len(rows) if under is None else under
        if self._cursor != cursor:
            shell.play("ui:move")
        confirms = Button.INTERACT in hands.pressed or (click and under is not None)
        if act := self._back if Button.PAUSE in hands.pressed else confirms and rows[self._cursor].choose:
            shell.play("ui:back" if act is self._back else "ui:confirm")
            self._hands = _Hands()  # Another page may have the next ticks.
            act()

    def draw(self, frame: Frame) -> None:
        """Draw the whole screen."""
        frame.rect(0, 0, frame.width, frame.height, theme.INK)
        draw_cards(self._game, frame, self._describe(), self._cursor)


class TypingPage:
    """A `Question` that asks for a line of text, with keys on the screen for a pad or a mouse.

    `done` is called with the text, or with None if the player goes back.
    """

    def __init__(self, game: Game, title: str, about: str, text: str, done: Callable[[str | None], object]) -> None:
        self._game, self._title, self._about, self._text, self._done = game, title, about, text, done
        self._cursor, self._hands, self._listens = 0, _Hands(), False
        self._keys = [*((key, key) for key in _KEYS), *((game.text(f"ui.key.{name}"), key) for name, key in _WORDED)]
        self._box = whole_box(game)
        first = Rect(self._box.left + 14, self._box.top + 150, 44, 30)
        self._areas = page_areas(first, len(self._keys), columns=_COLUMNS, rows=4, gap=4)

    def answer(self, given: Input) -> None:
        """Take one tick's input."""
        hands, on_pad = self._hands, self._game.shell.devices.on_pad
        hands.take(given)
        typed, self._listens = given.typed * self._listens, True  # The key that opened it is no part of the text.
        under = hands.over(Zoom(self._game.about.view), self._areas)
        step = (hands.nudge[0] + hands.nudge[1] * _COLUMNS) * on_pad  # On a keyboard, those keys are letters.
        self._cursor = (self._cursor + step) % len(self._keys) if under is None else under
        if (on_pad and Button.INTERACT in hands.pressed) or (Button.CLICK in hands.pressed and under is not None):
            typed += self._keys[self._cursor][1]
        if Button.PAUSE in hands.pressed:
            self._done(None)
            return
        for key in typed:
            if key in "\r\n":
                self._done(self._text.strip())
                return
            text = self._text[:-1] if key == "\b" else self._text
            if key == _CASE:
                self._keys[: len(_KEYS)] = [(one.swapcase(), one.swapcase()) for one, _ in self._keys[: len(_KEYS)]]
            self._text = clean_text(text + key * key.isprintable())[:_LONGEST]

    def draw(self, frame: Frame) -> None:
        """Draw the whole screen."""
        game, (left, top, width, height), size = self._game, self._box, 9 * assists(self._game).text_scale
        frame.rect(0, 0, frame.width, frame.height, theme.INK)
        with Zoom.page(frame) as page:
            draw_box(page, self._box, self._title)
            fit_text(page, self._about, left + 14, top + 40, size, width=width - 28, height=58)
            box(page, left + 14, top + 104, width - 28, 26, edge=theme.ACCENT, fill=theme.INK)
            page.text(fitted(self._text[-150:] + "_", 10, width - 44, keep_end=True), left + 22, top + 110, 10)
            for index, area in self._areas.items():
                chosen = index == self._cursor
                box(
                    page,
                    *area,
                    edge=theme.ACCENT if chosen else theme.EDGE,
                    fill=theme.PRIMARY if chosen else theme.PANEL,
                )
                fit_text(page, self._keys[index][0], area.middle.x, area.top + 8, size, width=40, align="center")
            hints = [(key_name(game, Button.INTERACT), game.text("ui.choose"))] * game.shell.devices.on_pad
            hints.append((key_name(game, Button.PAUSE), game.text("ui.back")))
            prompt_row(page, hints, self._box.middle.x, top + height + 6)
