"""One call of the `threehearts` program, as a command sees it."""

import argparse
import sys
from contextlib import redirect_stdout

from threehearts.content.document import JSON_SUFFIXES
from threehearts.content.wordings import language_of
from threehearts.languages import BUILT_IN, PSEUDO, serving, system_language
from threehearts.loading.build import Build, load
from threehearts.loading.discover import Selection, discover, open_game
from threehearts.loading.games import table_of
from threehearts.problems import WrongCall
from threehearts.runtime.recording import Recording
from threehearts.runtime.reloading import skip_warnings
from threehearts.runtime.saves import Profile
from threehearts.sim.settings import load_settings
from threehearts.sim.shell import Shell
from threehearts.terminal import ask, complain

_LOCALE_FILES = (*JSON_SUFFIXES, ".po")


class Invocation:
    """What a `Subcommand` is run with. Making one puts its game's user folders in use."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        """The parsed arguments, the command's own among them."""
        folders, game = tuple(folder.resolve() for folder in args.mods), args.game and args.game.resolve()
        self.selection = Selection(folders, tuple(args.without), game=game)
        """What `--game`, `--mods` and `--without` say."""
        self.game = open_game(self.selection)
        """The mod that is the game."""

    def open_shell(self) -> Shell:
        """A shell with the player's settings and those of `--set`, and the language that `--lang` or they choose."""
        settings, notice = load_settings()
        if profile := getattr(self.args, "mods_of", None):
            settings.use_mods_of(Profile(profile).name)
        settings._given = dict(getattr(self.args, "given_settings", None) or ())
        offered = table_of(self.game).languages
        if self.args.lang and self.args.lang != PSEUDO and not serving(self.args.lang, offered):
            mods = [mod for mod in discover(self.selection, settings) if mod.loaded and not mod.is_part_of_game]
            files = [name for mod in mods if mod.files for name in mod.files.under("locale/", *_LOCALE_FILES)]
            known = sorted({*offered, *map(language_of, files)})
            if not serving(self.args.lang, known):
                cause = f'--lang: no mod that is switched on has "{self.args.lang}".'
                raise WrongCall(f"{cause} Choose from {', '.join(known)}.")
        system = system_language() or offered[0]
        if system in BUILT_IN and system not in offered:  # Asked for outright, these two are never refused.
            system = offered[0]
        shell = Shell(settings, self.args.lang or settings.lang or system)
        if notice:
            shell.notify(notice, warning=True)
        return shell

    def load(self, *, warn: bool = True, lang: str | None = None) -> Build:
        """Load the game and its mods, in `lang` if it is given. With `warn`, standard error names each skipped mod."""
        shell = self.open_shell()
        with redirect_stdout(sys.stderr):  # A mod's print() must not spoil JSON.
            build = load(self.selection, shell.settings, lang or shell.lang)
        for warning in skip_warnings(build, shell.settings) if warn else ():
            complain(warning)
        return build

    def agree_to_mods_of(self, recording: Recording, *, agreed: bool) -> None:
        """Ask before a recording runs mods that are switched off, unless that is `agreed`. It may be from anywhere."""
        mods = discover(self.selection, load_settings()[0])
        off = [mod.id for mod in mods if mod.status == "off" and mod.id in recording.mods.keys() - self.args.without]
        if off and not agreed:
            complain(f"The recording was made with mods that you have switched off: {', '.join(off)}.")
            ask("Run them, this once?")
