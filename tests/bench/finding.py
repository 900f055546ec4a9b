"""Reading, searching and resolving an index of 10,000 mods."""

import json
import random
import time
from itertools import pairwise

from packaging.specifiers import SpecifierSet

from threehearts import Settings
from threehearts.tooling import Selection
from threehearts_tools.catalog.offers import Catalog, newest
from threehearts_tools.catalog.plans import plan_install
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.solving import Need
from threehearts_tools.catalog.sources import Sources

MODS, LIBRARIES, WANTED = 10_000, 300, 30
WORDS = ["frost", "ember", "lion", "garden", "sword", "spell", "boss", "music", "quest", "balance", "cave", "night"]


def _listing(number, chance):
    """Version 1.0 of each mod fits all the others. Later ones may clash, which makes the resolver step back."""
    below = min(number, LIBRARIES)  # A few libraries are required by most mods, and other mods by a few.
    needed = {int(below * chance.random() ** 3) for _ in range(chance.randrange(4) if number else 0)}
    needed |= {chance.randrange(number)} if number and chance.random() < 0.3 else set()
    releases = []
    for at in range(min(20, 1 + int(chance.expovariate(0.3)))):
        version = f"{1 + at // 4}.{at % 4}.{chance.randrange(10) if at else 0}"
        ranges = [">=1.0"] * 6 + ["*", ">=1.1", "<2", "~=1.0", ">=1.2,<3"] * bool(at)
        requires = {"arcana": ">=0.1"} | {f"mod{other}": chance.choice(ranges) for other in sorted(needed)}
        conflicts = {f"mod{chance.randrange(LIBRARIES)}": ">=2"} if at and chance.random() < 0.05 else {}
        file = {
            "file": f"mod{number}-{version}.zip",
            "size": chance.randrange(1, 10**7),
            "sha256": f"{chance.getrandbits(256):064x}",
        }
        releases.append(
            {**file, "version": version, "code": number % 3 == 0, "requires": requires, "conflicts": conflicts}
        )
    name, description = " ".join(chance.sample(WORDS, 2)).title(), " ".join(chance.choices(WORDS, k=20))
    words = {"name": name, "description": description, "author": f"author{number % 3000}"}
    return {"id": f"mod{number}", **words, "releases": releases[::-1]}


def index(scratch):
    chance = random.Random(1)
    listed = {one["id"]: one for one in (_listing(number, chance) for number in range(MODS))}
    (scratch / "index.json").write_text(json.dumps({"format": 1, "mods": list(listed.values())}))
    Sources(places=[str(scratch)]).save()
    wanted = chance.sample(sorted(listed), WANTED)
    del listed  # A player's process does not hold it.

    marks = [time.process_time()]
    catalog = Catalog(Selection(), Settings())
    catalog.read(Progress())
    marks.append(time.process_time())
    found = [newest(catalog.offers(id)).id for id in catalog.search("author29 frost")]
    marks.append(time.process_time())
    plan = plan_install(catalog, [Need(id) for id in wanted], Progress())
    marks.append(time.process_time())

    listed = {one["id"]: one for one in json.loads((scratch / "index.json").read_bytes())["mods"]}
    texts = {id: f"{one['name']} {one['description']} {one['author']}".lower() for id, one in listed.items()}
    assert set(found) == {id for id, text in texts.items() if "author29" in text and "frost" in text} != set()
    chosen = {id: offer.version for id, offer in plan.chosen.items()}
    assert chosen.keys() >= set(wanted)
    for offer in plan.incoming:
        release = next(one for one in listed[offer.id]["releases"] if one["version"] == offer.version)
        assert all(chosen[id] in SpecifierSet(range.strip("*")) for id, range in release["requires"].items())
        assert not any(
            chosen.get(id, "0") in SpecifierSet(range) for id, range in release["conflicts"].items() if id != offer.id
        )
    held_back = sum(offer.version != listed[offer.id]["releases"][0]["version"] for offer in plan.incoming)
    assert held_back, "the newest of each would have done, so nothing was resolved"
    read, search, resolve = ((later - earlier) * 1000 for earlier, later in pairwise(marks))
    sizes = {"versions": sum(len(one["releases"]) for one in listed.values()), "installed": len(plan.incoming)}
    return (
        read + search + resolve,
        None,
        {"read": read, "search": search, "resolve": resolve, **sizes, "held_back": held_back},
    )
