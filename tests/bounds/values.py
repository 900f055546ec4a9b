"""Draws values for any field from its annotation alone, with a liking for the ends of what it allows."""

import types
import typing
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from threehearts import Asset, Ref, Verb
from threehearts.content.limits import MAX_ELEMENTS, MAX_LETTERS, MIN_NUMBER
from threehearts.content.schema import MAX_NUMBER, Color
from threehearts_rules.fields import Path

FILES = {
    "sprites/dot.px": "colors a #ffffff\nsprite dot\npart dot\na\n",
    "audio/tune.score": "tempo 300\nbeats 1\npart a harp\nsection A\nchords C\na c [d e f g a b]\n",
    "maps/cell.txt": "SBEN\n",
}
_PATHS = {
    "entity": ("player", "target", "source"),
    "place": ("player.position",),
    "number": ("amount", "player.hp", "seconds", "target.base_stats.hp"),
    "text": ("scene", "attack", "target.id"),
    "words": ("target.name",),
    "switch": ("by_rule", "lethal"),
}
_BOUNDS = ("gt", "ge", "lt", "le", "min_length", "max_length")


def fields_of(model):
    """Those that a patch may set."""
    model.model_rebuild()
    fixed = {"type"} if issubclass(model, Verb) else {"id"} if hasattr(model, "check") else set()
    return {name: field for name, field in model.model_fields.items() if name not in fixed}


def _flat(metadata):
    return [inner for one in metadata for inner in (one.metadata if isinstance(one, FieldInfo) else [one])]


def _models_in(annotation):
    if isinstance(annotation, type) and not typing.get_origin(annotation) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in typing.get_args(annotation):
        yield from _models_in(inner)


class Values:
    def __init__(self, build, verbs):
        self.content, self.verbs = build.content, verbs
        self.names = [*build.scenes, *build._registry.panels]
        self.words = {model: (family, id) for family, known in verbs.items() for id, model in known.items()}
        self.places = defaultdict(list)  # model or family -> (kind, id, path, instance) in the built-in content
        for kind, records in self.content.items():
            for id, record in records.items():
                for path, part in parts_of(record):
                    for model in {type(part), self.words.get(type(part), [type(part)])[0]}:
                        self.places[model].append((kind, id, path, part))

    def models(self, kinds):
        """Every kind, every word, and all that they are made of."""
        found, pending = {}, [*kinds.values(), *self.words]
        while pending:
            if (model := pending.pop(0)) not in found and model not in self.verbs:
                found[model] = None
                pending += [inner for field in fields_of(model).values() for inner in _models_in(field.annotation)]
        return list(found)

    def field(self, chance, field, depth=0):
        return self.value(chance, field.annotation, field.metadata, depth)

    def value(self, chance, annotation, metadata=(), depth=0):
        origin, arguments, metadata = typing.get_origin(annotation), typing.get_args(annotation), _flat(metadata)
        bounds = {name: getattr(one, name) for one in metadata for name in _BOUNDS if hasattr(one, name)}
        if origin is typing.Annotated:
            return self.value(chance, arguments[0], [*metadata, *arguments[1:]], depth)
        if origin in (typing.Union, types.UnionType):
            return self.value(chance, chance.choice(arguments), metadata, depth)
        if origin is typing.Literal:
            return chance.choice(arguments)
        if origin is tuple and arguments[-1] is not ...:
            return [self.value(chance, inner, (), depth + 1) for inner in arguments]
        if origin is tuple:
            length = _length(chance, bounds, depth)
            sorts = [self.value(chance, arguments[0], (), depth + 1) for _ in range(min(length, chance.randint(1, 3)))]
            return [sorts[index % len(sorts)] for index in range(length)]
        if origin in (dict, Mapping):
            pairs = range(min(_length(chance, bounds, depth), 64))
            return {
                str(self.value(chance, arguments[0], (), 9)): self.value(chance, arguments[1], (), depth + 1)
                for _ in pairs
            }
        if annotation is type(None):
            return None
        if annotation is bool:
            return chance.random() < 0.5
        if annotation in (int, float):
            return _number(chance, annotation, bounds)
        if annotation is str:
            return self._text(chance, metadata, bounds, depth)
        if annotation is Asset:
            return chance.choice(list(FILES))
        if annotation in self.verbs:
            return self.instance(chance, chance.choice(list(self.verbs[annotation].values())), depth + 1)
        if list(_models_in(annotation)) == [annotation]:
            return self.instance(chance, annotation, depth + 1)
        raise NotImplementedError(f"teach Values.value to draw a {annotation}")

    def instance(self, chance, model, depth=0):
        """One from the built-in content if there is any, since few that are drawn whole obey their own rules."""
        fields = fields_of(model)
        if self.places[model]:
            raw = _dump(chance.choice(self.places[model])[3])
            drawn = chance.sample(list(fields), min(len(fields), chance.randint(0, 2) if depth < 5 else 0))
        else:
            raw, drawn = {}, [name for name, field in fields.items() if field.is_required() or chance.random() < 0.3]
        raw |= {name: self.field(chance, fields[name], depth + 1) for name in drawn}
        return raw | ({"type": self.words[model][1]} if model in self.words else {})

    def _text(self, chance, metadata, bounds, depth):
        for one in metadata:
            if isinstance(one, Ref):
                kind = one.kind or (isinstance(one.follows, tuple) and one.follows and chance.choice(one.follows))
                return chance.choice(list(self.content[kind]) if kind else [*self.names, "nothing"])
            if one is _COLOR:
                return chance.choice(("#000000", "#ffffff"))
            if isinstance(path := getattr(getattr(one, "func", None), "__self__", None), type) and issubclass(
                path, Path
            ):
                return chance.choice([text for sort in path.leads_to for text in _PATHS[sort]])
        longest = bounds.get("max_length", MAX_LETTERS if depth == 0 else 50)
        return chance.choice(("", "a", "idle", "{name} {0} {", "가\n", ("o " * longest)[:longest], "W" * longest))


_COLOR = typing.get_args(Color)[1]


def parts_of(value, path=()):
    """Each model in a record, with the path to it."""
    if isinstance(value, BaseModel):
        yield path, value
    if isinstance(value, BaseModel | Mapping | tuple):
        inside = (
            enumerate(value)
            if isinstance(value, tuple)
            else (value if isinstance(value, Mapping) else vars(value)).items()
        )
        for step, inner in inside:
            if isinstance(inner, BaseModel | Mapping | tuple):
                yield from parts_of(inner, (*path, str(step)))


def _dump(part):
    return part.model_dump(mode="json")


def _length(chance, bounds, depth):
    least, most = bounds.get("min_length", 0), bounds.get("max_length", MAX_ELEMENTS)
    return max(least, chance.choice((0, 1, 2, min(most, 9), most if depth == 0 else min(most, 3))))


def _number(chance, sort, bounds):
    return chance.choice(_ends(sort, *(bounds.get(name) for name in _BOUNDS[:4])))


@cache
def _ends(sort, gt, ge, lt, le):
    step = 1 if sort is int else MIN_NUMBER
    least = ge if ge is not None else gt + step if gt is not None else -MAX_NUMBER
    most = le if le is not None else lt - step if lt is not None else MAX_NUMBER
    between = (0, step, -step, 0.004, 0.5, 1, -1, 2, 7, 40, 1000, 10**6)
    return [sort(number) for number in (least, least, most, most, most, *between) if least <= sort(number) <= most]
