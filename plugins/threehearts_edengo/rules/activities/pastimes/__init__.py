"""Small things to do with one companion. Bond scenes are made of them, and any task may use them."""

from threehearts_edengo.rules.activities.pastimes import finding, games, handiwork, minding, puzzles, steadying, walking

ACTIVITIES = (
    *walking.ACTIVITIES,
    *minding.ACTIVITIES,
    *finding.ACTIVITIES,
    *games.ACTIVITIES,
    *handiwork.ACTIVITIES,
    *puzzles.ACTIVITIES,
    *steadying.ACTIVITIES,
)
