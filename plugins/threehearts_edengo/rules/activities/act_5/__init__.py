"""The activities of act 5. None of them uses the interaction key: where the gardener stands is all."""

from threehearts_edengo.rules.activities.act_5.keep_watch import KeepWatch
from threehearts_edengo.rules.activities.act_5.line_up import LineUp
from threehearts_edengo.rules.activities.act_5.ring_bell import RingBell
from threehearts_edengo.rules.activities.act_5.roll_call import RollCall

ACTIVITIES = (LineUp, KeepWatch, RollCall, RingBell)
