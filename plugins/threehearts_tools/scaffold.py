"""The files of a new mod."""

from pathlib import Path

TEMPLATE = Path(__file__).with_name("mod_template")
SCHEMAS = ".schemas"  # Hidden, so that the game and `mod pack` pass it by.


def starter_files(id: str) -> dict[str, str]:
    """A template's name ends in ".in", and has "dot-" for a leading dot, so that no tool takes it for the real file."""
    values = {"id": id, "module": id.replace("-", "_"), "title": id.replace("-", " ").replace("_", " ").title()}

    def filled(text: str) -> str:
        for name, value in values.items():
            text = text.replace(f"@{name}@", value)
        return text

    return {
        filled(path.relative_to(TEMPLATE).as_posix().removesuffix(".in").replace("dot-", ".")): filled(
            path.read_text(encoding="utf-8")
        )
        for path in sorted(TEMPLATE.rglob("*.in"))
    }
