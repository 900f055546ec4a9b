"""The pages that every change goes through: the plan, the downloads, consent, and the result."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from threehearts import Wish
from threehearts_tools.catalog.changes import Change, uninstall
from threehearts_tools.catalog.plans import Plan, Step, plan_update
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.words import Line, size_in_words
from threehearts_tools.screens.desk import Desk
from threehearts_ui import Card, CardList, CardRow, ask_about_code, theme


def update(desk: Desk) -> None:
    def shown(plan: Plan) -> None:
        _review(desk, plan, "update.none" if plan.catalog.sources.places else "update.no_source")

    desk.work(lambda progress: plan_update(desk.look(), (), progress), shown)


def propose(desk: Desk, make: Callable[[Progress], Plan], nothing_to_do: str) -> None:
    desk.work(make, lambda plan: _review(desk, plan, nothing_to_do))


def remove(desk: Desk, id: str) -> None:
    def removed(lines: list[Line]) -> None:
        desk.shell.wish(Wish.RELOAD)
        desk.tell("done", lines)

    def confirm() -> None:
        desk.back()
        desk.attempt(partial(uninstall, id, desk.shell.settings), removed)

    # The safe answer comes first, so that a hurried key press removes nothing.
    rows = [desk.row("remove.no", desk.back, mod=id), desk.row("remove.yes", confirm, mod=id)]
    desk.show(lambda: CardList(desk.text("remove.title", mod=id), rows, notice=True))


def _review(desk: Desk, plan: Plan, nothing_to_do: str) -> None:
    if plan.is_empty:
        desk.tell("nothing_to_do", [Line(nothing_to_do), *plan.notes])
        return

    def go_ahead() -> None:
        desk.back()
        change = Change(plan)
        desk.work(change.prepare, lambda _: _get_consent(desk, change), change.close)

    steps = sorted(plan.steps, key=lambda step: step.kind != "downgrade")
    size, coded = sum(step.offer.size for step in steps), [step.offer.id for step in steps if step.brings_code]
    lines = [(desk.text("plan.code", mods=", ".join(coded)), theme.ACCENT)] * bool(coded)
    lines += [(desk.text("plan.size", size=size_in_words(size)), theme.MUTED)] * bool(size)
    lines += [(step.line.said(desk.game.text), _color(step)) for step in steps]
    card = Card("", [*lines, *((text, theme.MUTED) for text in desk.said(plan.notes))])
    rows = [
        CardRow(desk.text("plan.go"), lambda: card, go_ahead),
        CardRow(desk.text("cancel"), lambda: card, desk.back),
    ]
    for step in steps:
        about = partial(desk.card_of, step.offer, (step.line.said(desk.game.text), _color(step)))
        rows.append(
            CardRow(f"{step.offer.id} {step.offer.version}", about, None, desk.text(f"kind.{step.kind}"), _color(step))
        )
    rows += [CardRow.plain(desk.text("plan.note"), text, None) for text in desk.said(plan.notes)]
    desk.show(lambda: CardList(desk.text("plan"), rows, desk.text("plan.whose", name=desk.shell.settings.mods_of)))


def _color(step: Step) -> str:
    return theme.DANGER if step.kind == "downgrade" else theme.TEXT


def _get_consent(desk: Desk, change: Change) -> None:
    if not (unagreed := change.unagreed()):
        desk.work(partial(change.try_out, apart=True), lambda _: _commit(desk, change), change.close)
        return

    def answered(agreed: bool) -> None:
        if agreed:
            change.agree(unagreed[0])
            _get_consent(desk, change)
        else:
            change.close()
            desk.tell("refused", [Line("declined", mod=unagreed[0].id)])

    desk.shell.question = ask_about_code(desk.shell, unagreed[0], answered)


def _commit(desk: Desk, change: Change) -> None:
    def committed(_: None) -> None:
        desk.shell.wish(Wish.STORE_SETTINGS | Wish.RELOAD)
        desk.back_to_the_first()
        desk.work(lambda progress: desk.look().search(""), lambda _: desk.tell("done", lines))

    lines = [*(step.line for step in change.plan.steps), *change.plan.notes]
    with closing(change):
        desk.attempt(change.commit, committed)
