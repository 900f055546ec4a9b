"""Says in plain words what pydantic expected of a value."""

import json
import re
from typing import Any

from pydantic_core import ErrorDetails

from threehearts.problems import suggest

_EXPECTED = {
    "int": "a whole number, like 5",
    "float": "a number, like 1.5",
    "finite": "a finite number",
    "string": "text in quotes",
    "bool": "true or false",
    "tuple": "a list in [ ]",
    "list": "a list in [ ]",
    "dict": "an object in { }",
    "model": "an object in { }",
}
_BOUNDS = {"greater_than": "above {gt:g}", "greater_than_equal": "at least {ge:g}"}
_BOUNDS |= {"less_than": "below {lt:g}", "less_than_equal": "at most {le:g}"}


def expectation(detail: ErrorDetails) -> str:
    sort, facts, given = detail["type"], detail.get("ctx", {}), _shown(detail["input"])
    if sort in _BOUNDS:
        return f"must be {_BOUNDS[sort].format(**facts)}, not {given}."
    if sort in ("literal_error", "enum"):
        options = [quoted or bare for quoted, bare in re.findall(r"'([^']*)'|(\d+)", facts["expected"])]
        return f"cannot be {given}. {suggest(str(detail['input']), options)}"
    if sort == "too_short":
        return f"needs at least {facts['min_length']} valid element(s). Add one."
    if sort == "too_long":
        return f"has too many elements, and the limit is {facts['max_length']:,}. Remove some."
    if sort == "string_too_long":
        return f"has too many letters, and the limit is {facts['max_length']:,}. Shorten it."
    if sort.endswith(("_type", "_parsing", "_from_float", "_number")) and sort.partition("_")[0] in _EXPECTED:
        return f"must be {_EXPECTED[sort.partition('_')[0]]}, not {given}."
    return f"cannot be {given}: {detail['msg']}."


def _shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 40 else text[:37] + "..."
