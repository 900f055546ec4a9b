"""Bots that play the Depths, and answer only with input."""

from threehearts import Bot
from threehearts_alchemy.bots.explorers import Explorer, Reckless

BOTS = [Bot("explorer", Explorer), Bot("reckless", Reckless)]
