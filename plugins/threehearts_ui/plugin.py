from threehearts import Button, Frame, Game, Panel, hookimpl
from threehearts_ui import hooks, modscreen, options, pause
from threehearts_ui.menu import draw_menu, menu_panel, open_menu
from threehearts_ui.messages import draw_messages


@hookimpl
def add_hooks() -> list[object]:
    return [hooks]


@hookimpl
def add_panels() -> list[Panel]:
    return [
        menu_panel("pause", pause.pause_menu),
        menu_panel("controls", pause.controls_menu),
        menu_panel("options", options.options_menu),
        menu_panel("mods", modscreen.mods_menu),
        menu_panel("mod", modscreen.mod_menu),
        menu_panel("consent", modscreen.consent_menu),
        menu_panel("safe_mode", modscreen.safe_mode_menu),
        Panel(
            "settings", options.tick_settings, lambda game, frame: draw_menu(game, frame, options.settings_menu(game))
        ),
    ]


@hookimpl
def on_tick(game: Game) -> None:
    if game.shell.interactive:
        modscreen.ask_what_is_pending(game)
    wants_pause = game.pressed(Button.PAUSE) or (game.held(Button.SUSPEND) and not game.paused)
    if wants_pause and "ui:pause" not in game.panels:
        game.shell.play("ui:confirm")
        open_menu(game, "ui:pause")


@hookimpl
def on_draw_overlay(game: Game, frame: Frame) -> None:
    draw_messages(game, frame)
