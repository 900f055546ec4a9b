"""The activities of act 7, and of act 0, where it ends."""

from threehearts_edengo.rules.activities.act_7 import (
    album_wall,
    bell,
    desks,
    group_picture,
    lantern,
    photograph,
    schoolyard,
)

ACTIVITIES = (
    *schoolyard.ACTIVITIES,
    *desks.ACTIVITIES,
    *album_wall.ACTIVITIES,
    *group_picture.ACTIVITIES,
    *photograph.ACTIVITIES,
    *lantern.ACTIVITIES,
    *bell.ACTIVITIES,
)
