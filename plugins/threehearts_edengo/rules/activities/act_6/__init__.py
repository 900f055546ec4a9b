"""The activities of act 6."""

from threehearts_edengo.rules.activities.act_6.driftwood import Driftwood
from threehearts_edengo.rules.activities.act_6.encircle import Encircle
from threehearts_edengo.rules.activities.act_6.fanning import FanFire
from threehearts_edengo.rules.activities.act_6.handfuls import StarHandfuls
from threehearts_edengo.rules.activities.act_6.lantern import CallLights
from threehearts_edengo.rules.activities.act_6.ledger import Ledger
from threehearts_edengo.rules.activities.act_6.readiness import Muster
from threehearts_edengo.rules.activities.act_6.river import StarRiver
from threehearts_edengo.rules.activities.act_6.rowing import RowTogether

ACTIVITIES = (StarRiver, Driftwood, FanFire, StarHandfuls, Ledger, Encircle, Muster, CallLights, RowTogether)
