"""Materials and reactions as the kernel's tables."""

import copy
import hashlib
from collections.abc import Sequence
from typing import Self

import numpy as np

from threehearts import TICKS_PER_SECOND, Content
from threehearts_alchemy.kinds.materials import MOST_MATERIALS, Material, Reaction
from threehearts_alchemy.rules import kernel as k

STATES = {"solid": k.SOLID, "powder": k.POWDER, "liquid": k.LIQUID, "gas": k.GAS}
SHADES = 16
_STAND_IN_COLORS = ("#2a1238", "#8a2f9e", "#f08cf5")


def ramp(colors: Sequence[str], steps: int = SHADES) -> k.Bytes:
    """Rows of red, green and blue, evenly through the colours."""
    given = np.array([list(bytes.fromhex(color[1:])) for color in colors])
    at = np.linspace(0, len(colors) - 1, steps)
    return np.stack([np.interp(at, range(len(colors)), channel) for channel in given.T], axis=1).astype(np.uint8)


class Laws:
    def __init__(self, content: Content) -> None:
        self.materials: list[Material | None] = [None, *content.of(Material).values()]
        self.palette = list(content.of(Material))
        self.index: dict[str | None, int] = {None: 0} | {id: index + 1 for index, id in enumerate(self.palette)}
        self.reactions = list(content.of(Reaction).values())
        self.traits = np.zeros((256, k.TRAITS), np.int32)
        self.ramps = np.zeros((256, SHADES, 3), np.uint8)
        self.pairs = np.zeros((256, 256), np.int32)  # [b, a] -> the reaction's row, plus 1
        self.rules = np.zeros((len(self.reactions), 6), np.int32)
        for row, reaction in enumerate(self.reactions):
            self._add_reaction(row, reaction)
        for material in content.of(Material).values():
            self.add_material(material)
        self.traits[k.EDGE, [k.STATE, k.BANDED]] = k.SOLID, 1
        self.materials += [None] * (256 - len(self.materials))
        self.sum_up()

    def with_stand_ins(self, absent: Sequence[str]) -> Self:
        """A copy in which each of these is an inert solid under its own id, as far as the palette has room."""
        laws = copy.copy(self)
        laws.palette = [*self.palette, *absent][:MOST_MATERIALS]
        laws.materials, laws.index = list(self.materials), dict(self.index)
        laws.traits, laws.ramps = self.traits.copy(), self.ramps.copy()
        for index, id in enumerate(laws.palette[len(self.palette) :], len(self.palette) + 1):
            stand_in = Material.model_construct(id=id, name=id, state="solid", colors=_STAND_IN_COLORS)
            laws.materials[index], laws.index[id] = stand_in, index
            laws.add_material(stand_in)
        laws.sum_up()
        return laws

    def sum_up(self) -> None:
        self.states: list[int] = self.traits[:, k.STATE].tolist()
        solid = {id: self.states[index] == k.SOLID for id, index in self.index.items()}
        self.solids_made = [  # by each reaction, less those that it uses up
            sum(solid[id] for id in one.leaves or (one.change,)) - solid[one.a] - solid[one.b] for one in self.reactions
        ]
        tables = (self.traits[:, : k.OPACITY], self.pairs, self.rules)
        self.hash = hashlib.blake2b(b"".join(table.tobytes() for table in tables), digest_size=8).hexdigest()

    def _add_reaction(self, row: int, reaction: Reaction) -> None:
        a, b = reaction.leaves or (reaction.change, None)
        self.pairs[self.index[reaction.b], self.index[reaction.a]] = row + 1
        self.rules[row] = (
            round(reaction.chance * k.CERTAIN),
            self.index[a],
            self.index[b],
            self.index[reaction.gives_off],
            round(reaction.gives_off_chance * k.CERTAIN),
            reaction.charge,
        )

    def add_material(self, material: Material) -> None:
        index = self.index[material.id]
        reacts = bool(self.pairs[index].any())
        lively = reacts or material.lifetime or material.state == "gas"
        traits = {
            k.STATE: STATES[material.state],
            k.DENSITY: material.density * 1000,
            k.FLOW: material.flow,
            k.FALL: -1 if material.state == "gas" and not material.sinks else 1,
            k.FADES: k.CERTAIN / (material.lifetime * TICKS_PER_SECOND) if material.lifetime else 0,
            k.LINGERS: material.lingers,
            k.REMAINS: self.index[material.remains],
            k.REMAINS_CHANCE: material.remains_share * k.CERTAIN,
            k.CONDUCTS: self.index[material.conducts],
            k.REACTS: reacts,
            k.ACTS: k.ALWAYS if lively else k.NEVER if material.state == "solid" else k.BY_FALLING,
            k.OPACITY: material.opacity * 256,
            k.GLOW: material.glow * 256,
            k.BANDED: material.banded,
            k.RUBBLE: self.index[material.rubble],
            k.DEBRIS: self.index[material.debris] if material.debris and material.state == "solid" else index,
        }
        self.traits[index, list(traits)] = [round(value) for value in traits.values()]
        self.ramps[index] = ramp(material.colors)
