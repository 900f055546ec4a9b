"""Rules: data that answers events. These names are for adding conditions and actions of your own."""

from threehearts_rules.aiming import Aimed, Placed, Who, entity_at
from threehearts_rules.events import RuleEvent, SignalEvent
from threehearts_rules.fields import ByShape
from threehearts_rules.matching import Bounds
from threehearts_rules.numbers import Amount, IdFrom, Measure, Number, Quantity, Within, id_among, number, whole
from threehearts_rules.occasions import current_rule, look_up
from threehearts_rules.peace import is_peaceful
from threehearts_rules.state import RulesState

__all__ = [
    "Aimed",
    "Amount",
    "Bounds",
    "ByShape",
    "IdFrom",
    "Measure",
    "Number",
    "Placed",
    "Quantity",
    "RuleEvent",
    "RulesState",
    "SignalEvent",
    "Who",
    "Within",
    "current_rule",
    "entity_at",
    "id_among",
    "is_peaceful",
    "look_up",
    "number",
    "whole",
]
