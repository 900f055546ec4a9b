"""What the loaded plugins declare: their kinds, words and hooks, and the ids of their records."""

from threehearts import Mod
from threehearts.tooling import Build, Vocabulary


class Catalog:
    def __init__(self, build: Build) -> None:
        mods = [mod for mod in build.mods if mod.loaded or _only_its_data_is_wrong(mod)]
        vocabulary = Vocabulary(mods)
        self.kinds = dict(sorted(vocabulary.kinds.items()))
        self.verbs, self.hooks, self.owner_of = vocabulary.verbs, vocabulary.hooks, vocabulary.owner_of
        self.spellings: dict[str, list[str]] = {}  # What a data file may call a kind -> the kinds that it may mean.
        for key in self.kinds:
            self.spellings.setdefault(key.rpartition(":")[2], []).append(key)
        for name, keys in list(self.spellings.items()):
            if keys[1:]:
                self.spellings |= {
                    key if ":" in key else f"{self.owner_of(self.kinds[key])}:{name}": [key] for key in keys
                }
        self.content = build.content
        self.settings = build.settings
        self.plugins = [mod.id for mod in mods]
        # Their records are still being written.
        self.edited = [mod.id for mod in mods if mod.origin == "extra" or (mod.origin == "game" and mod.is_the_game)]


def _only_its_data_is_wrong(mod: Mod) -> bool:
    """That is when its author most needs the schema of its kinds."""
    edited = mod.origin in ("extra", "game")
    return edited and mod.status == "failed" and all(one.file.startswith("data/") for one in mod.errors)
