"""The graduation album: a place for each face, a paw stamp for each lion, and one last place."""

from threehearts import Frame, Game, Layer
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import the_path
from threehearts_edengo.kinds.sprites import draw_look
from threehearts_edengo.kinds.tasks import Task, tasks_of
from threehearts_edengo.rules import visits
from threehearts_edengo.rules.actions import Join
from threehearts_edengo.rules.activities.grow_beside import GrowBeside
from threehearts_edengo.rules.activities.memory_lights import MemoryLights
from threehearts_edengo.rules.waking import clearness, must_wake, walk_with
from threehearts_edengo.state import garden
from threehearts_edengo.view import book, friendship
from threehearts_edengo.view.hud import LEAF
from threehearts_story import Dialogue, Speaker, StoryState
from threehearts_ui import Rect, cursor_of, open_menu, theme

LAST_PLACE_FLAG = "edengo:album_whole"
COLUMNS = 8
_ROLES = ("virtue", "forgotten", "guest")
_PAPER, _SHAPE = "#3a3050", "#221a3a"


def people(game: Game) -> list[Person]:
    def in_order_of_joining() -> list[Person]:
        tasks = [task for region in the_path(game) for task in tasks_of(game, region.id)]
        joins = [action.person for task in tasks for action in task.then if isinstance(action, Join)]
        place = {person: index for index, person in enumerate(joins)}
        everyone = game.content.of(Person).values()
        return sorted(everyone, key=lambda person: (_ROLES.index(person.role), place.get(person.id, len(place))))

    return game.cached("edengo:album", in_order_of_joining)


def _companion_at(game: Game, cursor: int) -> str | None:
    return next((one.id for one in people(game)[cursor:][:1] if one.id in garden(game).companions), None)


def _is_only_called(game: Game, person: str) -> bool:
    """With anyone else there is more to choose from."""
    return person not in garden(game).escort and not visits.offer_of(game, person)


def _cards(game: Game) -> book.Cards:
    return book.Cards(len(people(game)) + 1, COLUMNS, 3, 50.3, 80)


def tick(game: Game) -> None:
    chosen = book.turn(game, _cards(game), cursor_of(game))
    if chosen is not None and (person := _companion_at(game, chosen)):
        game.shell.play("ui:confirm")
        if _is_only_called(game, person):
            game.close()
            walk_with(game, person)
        else:
            garden(game).subject = person
            open_menu(game, "edengo:companion")


def _has_face(game: Game, person: Person) -> bool:
    return person.id in garden(game).companions or (must_wake(person) and clearness(game, person.id) >= 1)


def clues_found(game: Game, person: str) -> list[str]:
    tasks, dialogues = game.content.of(Task), game.content.of(Dialogue)
    return [
        dialogues[clue].lines[0].text
        for id, progress in garden(game).tasks.items()
        if id in tasks
        and isinstance(activity := tasks[id].activity, MemoryLights | GrowBeside)
        and activity.person == person
        for clue in activity.clues(progress)
    ]


def draw(game: Game, frame: Frame) -> None:
    everyone = people(game)
    cursor = min(cursor_of(game), len(everyone))
    chosen = _companion_at(game, cursor)
    hint = game.text("edengo.care.walk" if _is_only_called(game, chosen) else "ui.choose") if chosen else ""
    book.draw_page(game, frame, hint)
    for index, area in _cards(game).areas(cursor).items():
        book.draw_card(frame, area, index == cursor, _PAPER)
        if index < len(everyone):
            _draw_place(game, frame, everyone[index], area)
        else:
            _draw_last_place(game, frame, area.middle.x, area.top + 56, 2)
    for index, lion in enumerate(game.content.of(Lion).values()):
        met = lion.id in garden(game).lions_met
        x, y = 40 + index % 27 * 14.6, 300 + index % 2 * 8 + index // 27 * 18
        frame.sprite("edengo:stamp", x, y, layer=Layer.SCREEN, color=lion.color if met else _PAPER)
    middle, column = book.SIDE.middle.x, book.Column(game, frame, 120)
    if cursor < len(everyone):
        _draw_side(game, frame, everyone[cursor], middle, column)
    else:
        whole = _draw_last_place(game, frame, middle, 112, 2)
        column.add(game.text("edengo.album.gardener" if whole else "edengo.album.no_name"), 10, theme.ACCENT, bold=True)
        column.add(game.text("edengo.album.last_filled" if whole else "edengo.album.last_empty"))
    column.draw()


def _draw_place(game: Game, frame: Frame, person: Person, area: Rect) -> None:
    middle, top, clear = area.middle.x, area.top, _has_face(game, person)
    shade = "#6e6090" if must_wake(person) and clearness(game, person.id) else _SHAPE
    color, pose = ("#ffffff", "idle_down") if clear else (shade, "bowed")
    frame.sprite(person.sprite, middle, top + 58, pose, layer=Layer.SCREEN, scale=(2, 2), color=color, flash=not clear)
    if clear:
        book.draw_name(game, frame, person.name, area, top + 62)
    if person.id in garden(game).companions:
        friendship.draw_hearts(game, frame, person.id, area)


def _draw_last_place(game: Game, frame: Frame, x: float, y: float, scale: int) -> bool:
    look = garden(game).first_look
    if look and LAST_PLACE_FLAG in game.state(StoryState).flags:
        draw_look(frame, look, x, y, "bowed", layer=Layer.SCREEN, scale=scale, dim=True)
        return True
    frame.circle(x, y - 34, 11, _SHAPE, 1, Layer.SCREEN)  # No one's outline, so that it gives nothing away.
    frame.circle(x, y, 17, _SHAPE, 1, Layer.SCREEN, start=3.1416, sweep=3.1416, squash=1.3)
    return False


def _draw_side(game: Game, frame: Frame, person: Person, middle: float, column: book.Column) -> None:
    state, clear = garden(game), _has_face(game, person)
    speaker = game.content.of(Speaker).get(person.id)
    if speaker and (portrait := speaker.portrait):
        color = "#ffffff" if clear else _SHAPE
        frame.sprite(portrait, middle, 114, "smile", layer=Layer.SCREEN, color=color, flash=not clear)
    column.add(person.name if clear else game.text("edengo.album.no_name"), 10, theme.ACCENT, bold=True)
    clues = clues_found(game, person.id)
    column.add(person.about if clear else "" if clues else game.text("edengo.album.waiting"))
    if person.id in state.companions:
        column.add(friendship.describe_closeness(game, person.id), 7, theme.MUTED)
        friendship.add_scenes(game, person.id, column)
        for other, pairing in person.pairs.items():
            if other in state.companions:
                column.add(
                    game.text("edengo.album.pair", name=game.content.of(Person)[other].name, pair=pairing), 7, LEAF
                )
    if person.id in state.purses:
        column.add(game.text("edengo.album.purse", mam=state.purses[person.id]), 7, LEAF)
    for id, mam in state.making.spent.get(person.id, {}).items():
        if piece := game.content["garden_pieces"].get(id):
            column.add(game.text("edengo.album.spent", name=piece.name, mam=mam), 7, LEAF)
    for clue in clues:
        column.add(clue, 7, "#cfc8ea")
