from collections.abc import Callable

from threehearts import Button, Frame, Game, Kind, Panel, Question, Shell, hookimpl
from threehearts_ui import (
    controls,
    hooks,
    modscreen,
    options,
    pause,
    profiles,
    questions,
    restore_points,
    styling,
    title,
    transitions,
)
from threehearts_ui.assisting import Assists, tell_the_devices
from threehearts_ui.cards import card_panel
from threehearts_ui.cursor import open_menu, time_the_hold
from threehearts_ui.menu import Menu, draw_menu, menu_panel
from threehearts_ui.messages import draw_messages
from threehearts_ui.title_art import draw_picture


@hookimpl
def add_hooks() -> list[object]:
    return [hooks]


@hookimpl
def add_kinds() -> list[Kind]:
    return [Kind("interfaces", styling.Interface)]


@hookimpl
def add_settings() -> type[Assists]:
    return Assists


def _typing_panel(name: str, tick: Callable[[Game], None], describe: Callable[[Game], Menu]) -> Panel:
    return Panel(name, tick, lambda game, frame: draw_menu(game, frame, describe(game)))


@hookimpl
def add_panels() -> list[Panel]:
    return [
        Panel("title", title.tick_title, title.draw_title, title=True),
        menu_panel("credits", title.credits_menu),
        menu_panel("profiles", profiles.profiles_menu),
        menu_panel("profile", profiles.profile_menu),
        menu_panel("delete_profile", profiles.delete_menu),
        _typing_panel("new_profile", profiles.tick_new_profile, profiles.new_profile_menu),
        menu_panel("points", restore_points.points_menu),
        menu_panel("restore", restore_points.restore_menu),
        menu_panel("pause", pause.pause_menu),
        menu_panel("home", pause.home_menu),
        Panel("controls", controls.tick_controls, controls.draw_controls),
        menu_panel("reset_controls", controls.reset_menu),
        menu_panel("options", options.options_menu),
        _typing_panel("settings", options.tick_settings, options.settings_menu),
        card_panel("mods", modscreen.mods_list),
        menu_panel("mod", modscreen.mod_menu),
    ]


@hookimpl
def add_questions() -> Callable[[Shell], Question | None]:
    return questions.next_question


@hookimpl
def on_tick(game: Game) -> None:
    wants_pause = game.input.buttons and (
        (game.pressed(Button.PAUSE) and not game.held(Button.BACK)) or (game.held(Button.SUSPEND) and not game.paused)
    )
    if wants_pause and "ui:pause" not in game.panels and title.PANEL not in game.panels:
        game.shell.play("ui:confirm")
        open_menu(game, "ui:pause")
    if game.paused:
        time_the_hold(game)


@hookimpl(specname="on_tick", trylast=True)
def after_the_tick(game: Game) -> None:
    if game.shell.interactive:
        transitions.notice_panels(game)
        tell_the_devices(game)


@hookimpl(trylast=True)
def on_draw(game: Game, frame: Frame) -> None:
    if title.PANEL in game.panels:
        draw_picture(game, frame)
    transitions.mark_the_panel(game, frame)


@hookimpl(specname="on_draw_overlay", tryfirst=True)
def after_the_panel(game: Game, frame: Frame) -> None:
    if game.paused:
        transitions.ease_the_panel_in(game, frame)


@hookimpl
def on_draw_overlay(game: Game, frame: Frame) -> None:
    draw_messages(game, frame)


@hookimpl(specname="on_draw_overlay", trylast=True)
def after_all_drawing(game: Game, frame: Frame) -> None:
    styling.recolor(game, frame)
