"""game build."""

from dataclasses import replace
from pathlib import Path

from threehearts import Mod, Refusal
from threehearts.tooling import Invocation, WrongCall, complain, describe, is_inside, say
from threehearts_tools.examining import errors_among, game_problems, load_as_shipped


def build_game(call: Invocation) -> int:
    if call.selection.folders:
        raise WrongCall("--mods: to ship a mod with a game, put it in the game's mods folder.")
    if call.args.folder and not call.args.folder.exists():
        raise WrongCall(f"There is no folder {call.args.folder}.")
    built = load_as_shipped(
        replace(call.selection, game=call.args.folder.resolve()) if call.args.folder else call.selection
    )
    problems, game = game_problems(built), built.game
    assert game
    if errors := errors_among(problems):
        raise Refusal("The game was not built:", *errors)
    if not game.loaded or built.display is None:
        raise Refusal(f"The game was not built: {game.reason or 'it needs the display plugin'}.")
    for warning in problems:
        complain(f"warning: {warning}")
    out = _destination(game, call.args.out)
    from threehearts_tools.standalone.freezing import freeze  # A built game does not hold it.

    complain(f"Building {out}. This takes a few minutes.")
    try:
        freeze(built, out)
    except OSError as error:
        raise Refusal(f"{out} cannot be made: {describe(error)}.") from error
    size = sum(path.lstat().st_size for path in out.rglob("*"))
    say(f"Made {out} ({size / 1e6:.0f} MB). The program in it is {game.id}.")
    return 0


def _destination(game: Mod, given: Path | None) -> Path:
    out = (given or Path("dist", game.id)).resolve()
    if is_inside(out, game.place):
        if given:
            raise WrongCall(f"--out: {out} is inside the game, and would count as its files. Name a folder outside it.")
        out = game.place.parent / "dist" / game.id
    if out.exists() and not (out.is_dir() and not any(out.iterdir())):
        raise Refusal(f"{out} exists already. Move it away, or name another folder with --out.")
    return out
