"""The Room of Oblivion, its doors, and the people who stand about in it and elsewhere."""

from threehearts_hub.kinds.doors import Door, door_position
from threehearts_hub.kinds.residents import Resident
from threehearts_hub.kinds.tuning import perch
from threehearts_hub.rules.arrival_times import since_arrival
from threehearts_hub.rules.residents import let_residents_call, place_of, present, resident_spots
from threehearts_hub.rules.room import SCENE
from threehearts_hub.view.residents import draw_residents

__all__ = [
    "SCENE",
    "Door",
    "Resident",
    "door_position",
    "draw_residents",
    "let_residents_call",
    "perch",
    "place_of",
    "present",
    "resident_spots",
    "since_arrival",
]
