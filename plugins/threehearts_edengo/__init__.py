"""The Garden Path: staying beside people until they remember."""

from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import Mark, Region
from threehearts_edengo.kinds.tasks import Activity, is_done
from threehearts_edengo.rules.bag import add as give_good
from threehearts_edengo.rules.bag import count_of as count_good
from threehearts_edengo.rules.bonds import gathered_light
from threehearts_edengo.rules.goals import Goal
from threehearts_edengo.state import EdengoState, Mote, Progress

__all__ = [
    "Activity",
    "EdengoState",
    "Goal",
    "Lion",
    "Mark",
    "Mote",
    "Person",
    "Progress",
    "Region",
    "count_good",
    "gathered_light",
    "give_good",
    "is_done",
]
