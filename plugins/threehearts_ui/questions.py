"""The questions on which a player's safety rests: consent to code, safe mode, and a save whose mods are absent.

No mod has any say in them. Their words stand here and not in `locale/`, a mod is called by its id, and they are drawn
with no sprite, over nothing of the game.
"""

from collections.abc import Callable, Sequence
from functools import partial

from threehearts import Button, Frame, Input, Layer, Mod, Profiles, Question, Shell, Wish
from threehearts_art import Zoom, text_height
from threehearts_ui import theme
from threehearts_ui.assisting import Assists
from threehearts_ui.cursor import direction_of
from threehearts_ui.rects import Rect
from threehearts_ui.widgets import box

_WORDS = {
    "consent": ("Run this mod's code?", "이 모드의 코드를 실행할까요?"),
    "consent.new": ('"{mod}" contains Python code.', '"{mod}" 모드에는 파이썬 코드가 들어 있습니다.'),
    "consent.changed": (
        'The code of "{mod}" has changed since you agreed to it.',
        '"{mod}" 모드의 코드가 동의하신 뒤로 바뀌었습니다.',
    ),
    "consent.risk": (
        "Code mods are not sandboxed. One can do anything that you can on this computer, such as read or delete your "
        "files. Agree only if you trust its author.",
        "코드 모드는 격리되지 않습니다. 파일을 읽거나 지우는 등, 이 컴퓨터에서 사용자가 할 수 있는 일은 무엇이든 "
        "할 수 있습니다. 만든 사람을 믿을 수 있을 때만 동의하세요.",
    ),
    "consent.later": ("Not now", "나중에"),
    "consent.agree": ("I trust it: run its code", "믿고 실행하기"),
    "consent.refuse": ("Switch it off", "끄기"),
    "consent.cancel": ("No: change nothing", "아니요, 그대로 두기"),
    "safe": ("The last start did not finish", "지난번에 게임이 시작되지 못했습니다"),
    "safe.body": (
        "A mod may have caused that, so none of yours is loaded yet. Their saved state is kept either way, and a run "
        "that needs one of them waits for it.",
        "모드 때문일 수 있어 아직 모드를 불러오지 않았습니다. 어느 쪽을 골라도 모드의 저장 내용은 그대로 남고, "
        "모드가 필요한 여정은 모드가 돌아올 때까지 기다립니다.",
    ),
    "safe.without": ("Play without mods", "모드 없이 하기"),
    "safe.with": ("Load my mods", "모드 불러오기"),
    "absent": ("This save was made with other mods", "다른 모드 구성으로 저장된 기록입니다"),
    "absent.missing": ("{mod} is not installed.", "{mod}: 설치되어 있지 않습니다."),
    "absent.failed": ("{mod} has an error.", "{mod}: 오류가 있습니다."),
    "absent.off": ("{mod} is switched off.", "{mod}: 꺼져 있습니다."),
    "absent.untrusted": ("{mod} needs your consent.", "{mod}: 동의가 필요합니다."),
    "absent.older": ("{mod} is now the older version {found}.", "{mod}: 지금은 더 낮은 {found} 버전입니다."),
    "absent.more": ("And {count} more.", "그 밖에 {count}개가 더 있습니다."),
    "absent.body": (
        "Nothing has been written yet. If you go on, a restore point is made first. What these mods kept stays in the "
        "save, and a run that needs one of them waits for it.",
        "아직 아무것도 저장하지 않았습니다. 계속하면 먼저 복원 지점을 만듭니다. 이 모드들의 저장 내용은 그대로 남고, "
        "모드가 필요한 여정은 모드가 돌아올 때까지 기다립니다.",
    ),
    "absent.back": ("Back to the title", "타이틀로"),
    "absent.match": ("Get the mods that it was saved with", "저장할 때의 모드로 맞추기"),
    "absent.go_on": ("Go on without them", "이대로 계속하기"),
}
_WIDTH, _ROW, _MARGIN, _TITLE = 400, 18, 14, 34
_MOST_LISTED, _LONGEST_VERSION = 5, 20

Answer = tuple[str, Callable[[], object]]


class _Asked(set[str]):
    """The questions that have been put in this sitting."""


class WishToMatch:
    """It is provided when the player has asked for a save's mods, until the title screen has seen to that."""


class _Question:
    """The safe answer comes first, so that a hurried key press agrees to nothing."""

    def __init__(self, shell: Shell, title: str, body: Sequence[str], answers: Sequence[Answer]) -> None:
        self._shell, self._title, self._body = shell, _say(shell, title), "\n".join(body)
        self._answers = [(_say(shell, key), act) for key, act in answers]
        self._cursor, self._before = 0, Input(buttons=-1)  # A button that is already down answers nothing.
        games = (mod.manifest.game for mod in shell.load.mods if mod.is_the_game)
        self._zoom = zoom = Zoom(next(about.view for about in games if about))
        self._scale = scale = shell.settings.of_plugin("ui", Assists).text_scale
        width, row = round(_WIDTH * scale), round(_ROW * scale)
        head = round((_TITLE + 8) * scale + text_height(self._body, 8 * scale, width - 2 * _MARGIN * scale))
        height = head + len(answers) * row + 10
        left, top = (zoom.width - width) // 2, (zoom.height - height) // 2
        self._box = Rect(left, top, width, height)
        self._rows = [Rect(left + 8, top + head + at * row, width - 16, row) for at in range(len(answers))]

    def answer(self, given: Input) -> None:
        before, self._before = self._before, given
        pressed, (x, y) = Button(given.buttons & ~before.buttons), self._zoom.to_page(given.pointer) or (-1, -1)
        under = [at for at, row in enumerate(self._rows) if row.contains(x, y)]
        if before.buttons == -1:
            return  # Nor does a direction that is already held, or a mouse that lies still, move the cursor.
        if under and (given.pointer != before.pointer or Button.CLICK in pressed):
            self._cursor = under[0]
        elif (step := direction_of(given)[1]) != direction_of(before)[1]:
            self._cursor = (self._cursor + step) % len(self._rows)
        if pressed & (Button.INTERACT | Button.PAUSE) or (under and Button.CLICK in pressed):
            self._shell.question = None
            self._answers[0 if Button.PAUSE in pressed else self._cursor][1]()

    def draw(self, frame: Frame) -> None:
        with Zoom.page(frame) as page:
            self._draw(page)

    def _draw(self, frame: Frame) -> None:
        (left, top, width, height), scale = self._box, self._scale
        x, inner = left + _MARGIN * scale, width - 2 * _MARGIN * scale
        frame.rect(0, 0, frame.width, frame.height, theme.INK)
        box(frame, left, top, width, height, ornate=True)
        frame.text(self._title, frame.width / 2, top + 9 * scale, 12 * scale, theme.ACCENT, align="center", bold=True)
        frame.rect(round(x), top + round((_TITLE - 6) * scale), round(inner), 1, theme.TRIM)
        frame.text(self._body, x, top + _TITLE * scale, 8 * scale, theme.TEXT, width=inner)
        x, y, width, height = self._rows[self._cursor]
        frame.rect(x, y + 1, width, height - 2, theme.PRIMARY)
        tip = (x + 10, y + height / 2)
        frame.quad(((x + 5, tip[1] - 4), tip, tip, (x + 5, tip[1] + 4)), theme.ACCENT, 1, Layer.SCREEN)
        for at, ((label, _), (x, y, _, _)) in enumerate(zip(self._answers, self._rows, strict=True)):
            frame.text(label, x + 16, y + 3 * scale, 9 * scale, theme.ACCENT if at == self._cursor else theme.TEXT)


def next_question(shell: Shell) -> _Question | None:
    """What a load has raised. Consent comes before absence, since agreeing may end that."""
    asked = shell.service(_Asked)
    if shell.load.safe_mode and "safe mode" not in asked:
        asked.add("safe mode")
        answers = [
            ("safe.without", partial(shell.wish, Wish.GO_ON_WITHOUT)),
            ("safe.with", partial(shell.wish, Wish.LEAVE_SAFE_MODE)),
        ]
        return _Question(shell, "safe", [_say(shell, "safe.body")], answers)
    for mod in shell.load.mods:
        if mod.status == "untrusted" and f"{mod.id} {mod.code_hash}" not in asked:
            return consent(shell, mod)
    return _absence(shell) if shell.load.absent and not shell.find(Profiles) else None


def consent(shell: Shell, mod: Mod) -> _Question:
    def switch(on: bool) -> None:
        if on:
            shell.settings.trusted_code[mod.id] = mod.code_hash
        shell.settings.switch_mods({mod.id: on})
        shell.wish(Wish.STORE_SETTINGS | Wish.RELOAD)

    shell.service(_Asked).add(f"{mod.id} {mod.code_hash}")
    answers: list[Answer] = [
        ("consent.later", lambda: None),
        ("consent.agree", partial(switch, True)),
        ("consent.refuse", partial(switch, False)),
    ]
    return _about_code(shell, mod, answers)


def ask_about_code(shell: Shell, mod: Mod, answered: Callable[[bool], object]) -> Question:
    """The question of consent, for a mod that is about to be installed. It only reports the answer."""
    answers = [("consent.cancel", partial(answered, False)), ("consent.agree", partial(answered, True))]
    return _about_code(shell, mod, answers)


def _about_code(shell: Shell, mod: Mod, answers: Sequence[Answer]) -> _Question:
    opening = "consent.changed" if mod.id in shell.settings.trusted_code else "consent.new"
    body = [_say(shell, opening, mod=_named(mod.id, mod.manifest.version)), _say(shell, "consent.risk")]
    return _Question(shell, "consent", body, answers)


def can_match(shell: Shell) -> bool:
    return any(mod.id == "tools" and mod.loaded for mod in shell.load.mods)


def _absence(shell: Shell) -> _Question:
    def match() -> None:
        shell.provide(WishToMatch, WishToMatch())
        shell.wish(Wish.SHOW_TITLE)

    lines = [
        _say(shell, f"absent.{one.status}", mod=_named(one.id, one.version), found=one.found[:_LONGEST_VERSION])
        for one in shell.load.absent[:_MOST_LISTED]
    ]
    if len(shell.load.absent) > _MOST_LISTED:
        lines.append(_say(shell, "absent.more", count=len(shell.load.absent) - _MOST_LISTED))
    answers: list[Answer] = [
        ("absent.back", partial(shell.wish, Wish.SHOW_TITLE)),
        *[("absent.match", match)] * can_match(shell),
        ("absent.go_on", partial(shell.wish, Wish.GO_ON_WITHOUT)),
    ]
    return _Question(shell, "absent", [*lines, "", _say(shell, "absent.body")], answers)


def _named(id: str, version: object) -> str:
    return f"{id} {str(version)[:_LONGEST_VERSION]}".strip()


def _say(shell: Shell, key: str, **values: object) -> str:
    return _WORDS[key][shell.lang.partition("-")[0] == "ko"].format(**values)
