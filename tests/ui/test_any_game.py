import io
import json
import re

import pytest
from PIL import Image

from person import Person
from small_game import CODE, write_game
from support import ROOT, Play
from threehearts import Button, Frame, Input, Layer
from threehearts_art import text_height, text_width, wrap
from threehearts_display.icon import icon_file
from threehearts_display.offscreen import capture
from threehearts_display.sizes import least_size, size_choices
from threehearts_endings import SCENE
from threehearts_story import StoryState, talk
from threehearts_ui import open_menu
from threehearts_world import avatar, pointer_in_world, to_view

VIEWS = [(320, 180), (480, 270), (400, 300), (333, 777), (1920, 180), (1920, 1080)]
SHARED = ("art", "display", "ui", "world", "story", "rules", "music", "endings", "devtools")
WORDS = re.compile(
    r"(?<![a-z])(hubs?|lions?|chapters?|monsters?|kingdoms?|gardens?|depths|hearts?|arcana|edengo|alchemy|realms?"
    r"|wanderers?)(?![a-z])|심장|왕국|정원|몬스터",
    re.IGNORECASE,
)


def at_view(folder, view):
    return Play(game=write_game(folder, f"view = {list(view)}")).step(30)


def labels(game):
    return [item for item in game.draw().layers[Layer.SCREEN] if isinstance(item, Frame.Label) and item.text]


def click(play, text):
    label = next(one for one in labels(play.game) if one.text == text)
    pointer = round(label.x + 2), round(label.y + label.size / 2)
    for buttons in (0, Button.CLICK, 0):
        play.advance(Input(buttons=int(buttons), pointer=pointer))


def png(size, color):
    data = io.BytesIO()
    Image.new("RGB", size, color).save(data, "PNG")
    return data.getvalue()


def test_what_serves_every_game_has_no_word_of_three_hearts():
    folders = [ROOT / "core", *(ROOT / f"{top}{id}" for id in SHARED for top in ("plugins/threehearts_", "assets/"))]
    paths = [path for folder in folders for path in folder.rglob("*.*") if path.suffix not in (".pyc", ".ttf", ".otf")]
    found = [
        f"{path.relative_to(ROOT)}:{number}: {line}"
        for path in paths
        if path.is_file()
        for number, line in enumerate([path.name, *path.read_text(encoding="utf-8").splitlines()])
        # The framework may name itself in the first line of a module of the core.
        if WORDS.search(line.replace("Three Hearts", "") if number == 1 and folders[0] in path.parents else line)
    ]
    assert (len(paths) > 150, found) == (True, [])


@pytest.mark.parametrize("view", VIEWS)
def test_every_stock_screen_stays_in_the_view_and_takes_clicks(tmp_path, view):
    play = at_view(tmp_path, view)
    game, outside = play.game, []
    for panel in ("title", "credits", "pause", "controls", "options", "mods", "home", None):
        game.panels = []
        open_menu(game, f"ui:{panel}") if panel else talk(game, "night:ask")
        game.shell.notify("The lamps are lit.")
        for one in labels(play.step(20).game):
            width = max(text_width(line.rstrip(), one.size) for line in wrap(one.text, one.size, one.width))
            left = one.x - width * {"left": 0, "center": 0.5, "right": 1}[one.align]
            if not (
                0 <= left <= view[0] - width and 0 <= one.y <= view[1] - text_height(one.text, one.size, one.width)
            ):
                outside.append((panel, one.text))
    assert outside == []
    click(play, "No")
    assert (game.panels, game.state(StoryState).backlog[-1].choice) == ([], 1)
    click(play.tap(Button.PAUSE), "Options")
    assert game.panels == ["ui:pause", "ui:options"]
    game.panels = ["ui:title"]
    click(play, "Credits")
    assert game.panels == ["ui:title", "ui:credits"]


@pytest.mark.parametrize("view", VIEWS[1:3])
def test_the_camera_and_the_pointer_agree_with_the_picture(tmp_path, view):
    play, middle = at_view(tmp_path, view), (view[0] // 2, view[1] // 2)
    game = play.game
    play.advance(Input(pointer=middle))
    assert to_view(game, *game.player.position) == to_view(game.draw(), *game.player.position) == middle
    assert pointer_in_world(game) == game.player.position


def test_one_renderer_draws_one_view_after_another(tmp_path):
    pictures = [capture(at_view(tmp_path / str(at), view).game) for at, view in enumerate([(320, 180), (640, 360)] * 2)]
    assert {picture.size for picture in pictures} == {(1280, 720)}
    assert pictures[0].tobytes() == pictures[2].tobytes() != pictures[1].tobytes() == pictures[3].tobytes()


def test_windows_and_screenshots_are_whole_multiples_of_the_view(tmp_path):
    play = at_view(tmp_path, (480, 270))
    widths = [choice.partition("\N{MULTIPLICATION SIGN}")[0] for choice in size_choices(play.game)[1:]]
    assert widths == ["960", "1440", "1920", "2400", "3840"]
    assert (capture(play.game).size, least_size((1920, 1080), (480, 270))) == ((1440, 810), (960, 540))
    play.tap(Button.PAUSE).choose("Options").choose("Display").choose("Window size")
    assert "960\N{MULTIPLICATION SIGN}540" in play.texts()


def test_the_title_and_the_credits_are_the_games_own(tmp_path):
    table = 'tagline = "Until dawn"\ncredits = [{name = "Mina", role = "Music"}]'
    play = Play(game=write_game(tmp_path, table, code=CODE.replace("draw_place(game, frame)", "1 / 0")))
    open_menu(play.game, "ui:title")
    assert play.texts()[:3] == ["Night Shift", "Night Shift", "Until dawn"]  # The first is its shadow.
    assert (bool(play.game.draw().layers[Layer.GROUND]), play.faults) == (True, {})
    open_menu(play.game, "ui:credits")
    assert [text for text in play.texts() if text in ("Mina", "Music", "Panda3D")] == ["Music", "Mina", "Panda3D"]


def test_the_picture_the_logo_and_the_icon_may_be_files_or_sprites(tmp_path):
    table = 'picture = "art/Sky.png"\nlogo = "art/logo.png"\nicon = "tiles"'
    files = {"art/sky.png": png((1000, 1000), "#0000ff"), "art/logo.png": png((2000, 300), "#ff0000")}
    play = Play(game=write_game(tmp_path, table, files=files))
    open_menu(play.game, "ui:title")
    picture = capture(play.game)
    assert [picture.getpixel(at) for at in ((1279, 0), (400, 200))] == [(0, 0, 255), (255, 0, 0)]
    assert "Night Shift" not in play.texts()
    with Image.open(icon_file(play.game)) as icon:
        assert icon.getcolors() == [(256 * 256, (0x44, 0x66, 0x4A, 255))]


def test_a_damaged_logo_gives_way_to_the_title(tmp_path):
    play = Play(game=write_game(tmp_path, 'logo = "logo.png"', files={"logo.png": b"not a picture"}))
    open_menu(play.game, "ui:title")
    assert "Night Shift" in play.texts()
    assert play.shell.notices[-1].text.startswith("night/logo.png: by its content, this is in no format")


def test_the_language_option_needs_no_english(tmp_path):
    person = Person(game=write_game(tmp_path, 'languages = ["ko"]'))
    person.keys("escape").choose("Options")
    assert "한국어" in person.texts()
    assert person.keys("arrow_right").game.text("ui.back") == "뒤로"


def test_an_ending_begins_at_home_unless_it_names_a_place(tmp_path):
    scenes = [{"picture": "dawn", "dialogue": "ask"}]
    ending = {"id": "end", "name": "Dawn", "outcome": "dawn", "when": [], "scenes": scenes}
    play = Play("night:cellar", game=write_game(tmp_path, data={"pictures": [{"id": "dawn"}], "endings": [ending]}))
    assert play.step(3).game.scene == "night:cellar"
    play.game.go()
    assert play.step(3).game.scene == SCENE


def test_three_hearts_dresses_the_shared_plugins_only_in_its_own_game(tmp_path):
    other, own = Play(game=write_game(tmp_path)).game, Play().game
    assert [avatar(game).sprite for game in (other, own)] == ["world:walker", "world:wanderer"]
    assert [game.text("display.keys.arrows") for game in (other, own)] == ["Arrows to move", "Arrows, and Q W E R"]
    assert [id for id in other.content["sprites"] if id.startswith("ui:")] == ["ui:pointer"]


def test_a_game_has_its_own_colours_and_leaves_out_settings(tmp_path):
    own = {"id": "own", "colors": {"accent": "#00ff00"}, "hidden_settings": ["ui:damage_percent"]}
    person = Person(game=write_game(tmp_path, files={"data/own.json": json.dumps({"interfaces": [own]})}))
    person.keys("escape").choose("Options").choose("Assists").wait(30)
    rows = {label.text: label.color[:3] for label in labels(person.game)}
    assert rows["Assists"] == (0, 1, 0)
    assert [person.game.text(f"ui.assist.{name}") in rows for name in ("speed", "damage")] == [True, False]
