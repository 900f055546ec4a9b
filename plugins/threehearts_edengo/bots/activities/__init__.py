"""A script for each built-in activity. Importing a module registers its scripts with `demonstrate`."""

from threehearts_edengo.bots.activities import act_2, act_3, act_4, act_5, act_6, act_7, everyday, pastimes  # noqa: F401
from threehearts_edengo.bots.activities.dispatch import demonstrate as demonstrate
