"""The activities of act 3."""

from threehearts_edengo.rules.activities.act_3 import giving, mural, river, supper

ACTIVITIES = (*giving.ACTIVITIES, *supper.ACTIVITIES, *mural.ACTIVITIES, *river.ACTIVITIES)
