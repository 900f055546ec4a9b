"""What the player does in a task. Each module lists its activities in `ACTIVITIES`."""

from threehearts_edengo.rules.activities import (
    act_2,
    act_3,
    act_4,
    act_5,
    act_6,
    act_7,
    errands,
    grow_beside,
    memory_lights,
    pastimes,
    sit_beside,
)

ACTIVITIES = (
    *errands.ACTIVITIES,
    *grow_beside.ACTIVITIES,
    *sit_beside.ACTIVITIES,
    *memory_lights.ACTIVITIES,
    *pastimes.ACTIVITIES,
    *act_2.ACTIVITIES,
    *act_3.ACTIVITIES,
    *act_4.ACTIVITIES,
    *act_5.ACTIVITIES,
    *act_6.ACTIVITIES,
    *act_7.ACTIVITIES,
)
