"""Bots that play as a person would: they see a warning late, read what is said, and answer only with input."""

from threehearts import Bot
from threehearts_arcana.bots.journey import Traveller
from threehearts_arcana.bots.tastes import Tastes

BOTS = [
    Bot("story", lambda seed: Traveller(seed).answer),
    Bot("seeker", lambda seed: Traveller(seed, seeks=True).answer),
    Bot("heedless", lambda seed: Traveller(seed, heedless=True).answer),
    Bot("masher", lambda seed: Traveller(seed, mashes=True).answer),
    Bot("hoarder", lambda seed: Traveller(seed, mashes=True, tastes=Tastes(hoards=True)).answer),
]
