"""Gathers the licence of whatever each bundled file came from."""

import importlib.metadata
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from threehearts import Refusal

NOTICE = Path(__file__).with_name("NOTICE.txt")
_LICENCE = re.compile(r"(licen[cs]e|copying|notice|copyright|ofl)(?!.*\.pyc?$)", re.IGNORECASE)
_COMMON = Path("/usr/share/common-licenses")  # Debian's copyright files refer to these.


def write(folder: Path, sources: Iterable[Path], own: Iterable[Path]) -> None:
    """A folder for each library, and an index. Raises `Refusal` rather than ship one without its terms."""
    libraries = _libraries({source.resolve() for source in sources}, [place.resolve() for place in own])
    if bare := [name for name, texts in libraries.items() if not texts]:
        raise Refusal(f"No licence was found for {', '.join(bare)}. Install it from a wheel or a system package.")
    for name, texts in libraries.items():
        (folder / name).mkdir(parents=True)
        for number, text in enumerate(texts):
            plain = folder / name / text.name
            shutil.copyfile(text, plain.with_name(f"{number}-{text.name}") if plain.exists() else plain)
    if _COMMON.is_dir():
        shutil.copytree(_COMMON, folder / _COMMON.name)
    index = "".join(f"  {name}\n" for name in sorted(libraries, key=str.lower))
    (folder / NOTICE.name).write_text(NOTICE.read_text(encoding="utf-8") + index, encoding="utf-8")


def _libraries(sources: set[Path], own: list[Path]) -> dict[str, list[Path]]:
    python = Path(sys.base_prefix).resolve()
    places = [Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), python / "LICENSE.txt"]
    found = {f"Python-{platform.python_version()}": [path for path in places if path.is_file()]}
    for distribution in importlib.metadata.distributions():
        files = [Path(str(file.locate())).resolve() for file in distribution.files or ()]
        # PyInstaller's loader is the program itself, and the game's files may lie in a checkout.
        if distribution.name in ("pyinstaller", "threehearts") or not sources.isdisjoint(files):
            texts = [file for file in files if _LICENCE.match(file.name) and file.is_file()]
            found[f"{distribution.name}-{distribution.version}"] = texts
            sources = sources.difference(files)
    for source in sorted(sources):
        is_pythons = source.is_relative_to(python) and (python != Path("/usr") or "python" in str(source))
        if not is_pythons and not any(map(source.is_relative_to, own)):
            found[source.name] = _system_licence(source)
    return found


def _system_licence(library: Path) -> list[Path]:
    if shutil.which("dpkg"):
        # With /lib merged into /usr/lib, a package may list the file under either.
        owners = _lines("dpkg", "--search", str(library), str(library).removeprefix("/usr"))
        texts = [Path("/usr/share/doc", line.partition(":")[0], "copyright") for line in owners]
    elif shutil.which("rpm"):
        texts = [Path(line) for line in _lines("rpm", "--query", "--licensefiles", "--file", str(library))]
    else:
        # Homebrew keeps a formula's licence beside its lib folder.
        texts = [path for path in library.parent.parent.iterdir() if _LICENCE.match(path.name)]
    return [text for text in dict.fromkeys(texts) if text.is_file()]


def _lines(*command: str) -> list[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace").stdout.splitlines()
