"""The activities of act 4."""

from threehearts_edengo.rules.activities.act_4.chain import ChainOfLights
from threehearts_edengo.rules.activities.act_4.each_a_word import EachAWord
from threehearts_edengo.rules.activities.act_4.flower import GreatFlower
from threehearts_edengo.rules.activities.act_4.glimmer import FollowGlimmer
from threehearts_edengo.rules.activities.act_4.lantern import RaiseLantern
from threehearts_edengo.rules.activities.act_4.looming import LoomingShapes
from threehearts_edengo.rules.activities.act_4.name_pieces import NamePieces
from threehearts_edengo.rules.activities.act_4.seeing import FogBank, GrowingSight

ACTIVITIES = (
    *(GrowingSight, FogBank, FollowGlimmer, LoomingShapes, ChainOfLights),
    *(NamePieces, EachAWord, RaiseLantern, GreatFlower),
)
