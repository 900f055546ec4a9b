"""Limits on any activity, so that none has to set its own on each list and place."""

from collections.abc import Iterator, Mapping

from threehearts import Data, Flaw

MOST_PIECES = 256  # Many activities compare each of their pieces with every other, on every tick.
FARTHEST = 4096  # Four times the largest map.


def outsized(value: object, path: str) -> Iterator[Flaw]:
    if isinstance(value, Data):
        for name, inner in value:
            yield from outsized(inner, f"{path}.{name}")
    elif isinstance(value, tuple | Mapping):
        if len(value) > MOST_PIECES:
            yield Flaw(path, f"has {len(value):,} elements, and the limit is {MOST_PIECES}. Split the task.")
        elif len(value) == 2 and any(isinstance(one, float) and abs(one) > FARTHEST for one in value):
            yield Flaw(path, f"lies over {FARTHEST:,} from the map's corner, which is the limit. Give it in tiles.")
        else:
            for step, inner in value.items() if isinstance(value, Mapping) else enumerate(value):
                yield from outsized(inner, f"{path}.{step}")
