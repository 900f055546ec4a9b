"""The Garden Path: staying beside people until they remember."""

from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import Gift, Person
from threehearts_edengo.kinds.regions import (
    CastMember,
    Den,
    Fixture,
    Mailbox,
    MapOverlay,
    Mark,
    NightGarden,
    Region,
    Source,
)
from threehearts_edengo.kinds.tasks import Activity, is_done
from threehearts_edengo.rules.bag import count_good, give_good
from threehearts_edengo.rules.bonds import gathered_light
from threehearts_edengo.rules.events import (
    BondEvent,
    BondSceneEvent,
    DeedEvent,
    DiscoveryEvent,
    GoodEvent,
    HourEvent,
    TaskEvent,
)
from threehearts_edengo.rules.goals import Goal
from threehearts_edengo.state import Bond, EdengoState, Look, Mote, Progress

__all__ = [
    "Activity",
    "Bond",
    "BondEvent",
    "BondSceneEvent",
    "CastMember",
    "DeedEvent",
    "Den",
    "DiscoveryEvent",
    "EdengoState",
    "Fixture",
    "Gift",
    "Goal",
    "GoodEvent",
    "HourEvent",
    "Lion",
    "Look",
    "Mailbox",
    "MapOverlay",
    "Mark",
    "Mote",
    "NightGarden",
    "Person",
    "Progress",
    "Region",
    "Source",
    "TaskEvent",
    "count_good",
    "gathered_light",
    "give_good",
    "is_done",
]
