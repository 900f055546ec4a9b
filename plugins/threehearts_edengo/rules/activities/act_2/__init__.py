"""The activities of act 2."""

from threehearts_edengo.rules.activities.act_2 import bridge, hammering, hoist, lamp, stars

ACTIVITIES = (*hammering.ACTIVITIES, *hoist.ACTIVITIES, *lamp.ACTIVITIES, *stars.ACTIVITIES, *bridge.ACTIVITIES)
