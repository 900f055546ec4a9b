"""Bots that play the Depths, and answer only with input."""

from threehearts import Bot
from threehearts_alchemy.bots.careless import Digger, Reckless, Turtle
from threehearts_alchemy.bots.explorers import Explorer
from threehearts_alchemy.bots.scout import Scout

BOTS = [
    Bot("explorer", Explorer),
    Bot("scout", Scout),
    Bot("reckless", Reckless),
    Bot("digger", Digger),
    Bot("turtle", Turtle),
]
