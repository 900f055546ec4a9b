import pytest

from layout import text_problems
from person import Person
from threehearts import Frame, Profiles
from threehearts_arcana import ArcanaState
from threehearts_arcana.view.inventory import inventory
from threehearts_endings import EndingsState, view
from threehearts_endings.state import Showing
from threehearts_story import DIALOGUE_PANEL, StoryState, talking, textbox
from threehearts_story.state import Said
from threehearts_ui import assists, box, dim, open_menu
from threehearts_ui.state import UiState

SIZES = (100, 115, 130)
PAGES = {"ui:settings": ("display", "sound", "assists"), "ui:profile": ("first", "W" * 20), "ui:mod": ("frost_hound",)}


@pytest.fixture(params=["en", "ko", "en-XA"])
def person(request):
    person = Person(profile="W" * 20, lang=request.param)
    yield person
    person.close()


def each_size(play):
    for size in SIZES:
        play.shell.settings.change("ui", type(assists(play.game)), "text_percent", size)
        yield size


def test_each_kind_of_problem_is_found():
    frame = Frame()
    frame.text("behind", 100, 100)
    dim(frame)
    box(frame, 90, 90, 60, 30)
    for text, x, y in (
        ("fine", 95, 95),
        ("far too long for it", 95, 108),
        ("off", 632, 0),
        ("one", 9, 9),
        ("two", 12, 12),
    ):
        frame.text(text, x, y)
    frame.text("\N{SNOWMAN WITHOUT SNOW}…", 300, 300)
    assert [problem.split("' ")[1].split()[0] for problem in text_problems(frame)] == [
        "overflows",
        "leaves",
        "needs",
        "was",
        "overlaps",
    ]


def panel_problems(play, panel, rows):
    game, found = play.game, set()
    game.panels = ["arcana:shop"] * panel.endswith("_question")
    open_menu(game, panel)
    for row in rows:
        game.state(UiState).cursors[panel], frame = row, Frame()
        play.build._rules.panels[panel].draw(game, frame)
        found |= set(text_problems(frame, allow_cut=panel == "ui:mods"))  # It shows a path of any length.
    return {f"{panel} at {assists(game).text_percent}%: {problem}" for problem in found}


@pytest.mark.long
def test_every_panel_fits(person):
    person._show_title()
    person.shell.find(Profiles).switch("first")
    person.shell.interactive = False  # Nothing is caught halfway through a slide.
    state, problems = person.game.state(UiState), set()
    person.game.state(ArcanaState).cleared = list(person.game.content["chapters"])
    state.asking_about = "frost_hound"
    for size in each_size(person):
        if size == SIZES[-1]:  # A gamepad has the widest names.
            person.plug_in(vendor_id=0x054C)
            person.push("lstick")
        for panel in person.build._rules.panels:
            for subject in PAGES.get(panel, ("W" * 20,)):
                state.subject = subject
                problems |= panel_problems(person, panel, range(22 if panel == "ui:controls" else 8))
    assert (sorted(problems), person.faults) == ([], {})


@pytest.mark.long
def test_every_item_fits_the_inventory(person):
    state, problems = person.game.state(ArcanaState), set()
    state.bag = dict.fromkeys(person.game.content["items"], 1)
    for _ in each_size(person):
        for tab in range(4):
            state.tab = tab
            problems |= panel_problems(person, "arcana:inventory", range(len(inventory(person.game).rows())))
    assert (sorted(problems), person.faults) == ([], {})


def test_every_ending_has_room_for_its_credits_and_its_last_card(person, monkeypatch):
    monkeypatch.setattr(view, "holds", lambda game, conditions: True)  # Every note is shown.
    monkeypatch.setattr(view, "draw_picture", lambda *arguments: None)
    game, problems, largest = person.game, set(), {}
    for size in each_size(person):
        for id in game.content["endings"]:
            for phase, rolled in (("card", 0), *(("credits", rolled) for rolled in range(300, 3000, 250))):
                game.state(EndingsState).showing = Showing(ending=id, phase=phase, clock=100, rolled=rolled)
                view.draw(game, frame := Frame())
                problems |= {one for one in text_problems(frame) if phase == "card" or "leaves the" not in one}
                sizes = [item.size for item in frame.layers[-1] if type(item) is Frame.Label]
                largest[size] = max(largest.get(size, 0), *sizes)
    assert (sorted(problems), largest[100] < largest[130]) == ([], True)


@pytest.mark.long
def test_every_line_of_dialogue_fits(person, monkeypatch):
    game, story, problems = person.game, person.game.state(StoryState), set()
    monkeypatch.setattr(talking, "holds", lambda game, conditions: True)  # Every choice is offered.
    game.open(DIALOGUE_PANEL)
    dialogues = sorted(game.content["dialogues"].values(), key=lambda one: max(len(line.text) for line in one.lines))
    for size in each_size(person):
        for dialogue in dialogues[-25:] if person.shell.lang == "en-XA" else dialogues:  # Shaping them all is slow.
            story.backlog = [Said(dialogue=dialogue.id, line=line) for line in range(len(dialogue.lines))]
            frames = [Frame()]
            textbox.draw_backlog(game, frames[0])
            for said in story.backlog:
                story.current, story.shown = said, 10_000
                frames.append(Frame())
                textbox.draw_dialogue(game, frames[-1])
            problems |= {
                f"{dialogue.id} at {size}%: {problem}"
                for frame in frames
                for problem in text_problems(frame, allow_cut=True)  # Korean lines may trail off.
            }
    assert sorted(problems) == []
