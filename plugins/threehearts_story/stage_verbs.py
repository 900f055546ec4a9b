"""The action that plays a staging."""

from typing import ClassVar

from threehearts import Game
from threehearts_story.script import Action
from threehearts_story.stagings import StagingRef
from threehearts_story.talking import stage


class Stage(Action):
    """Play a staging. It does nothing while a dialogue or another staging is playing."""

    fleeting: ClassVar[bool] = True

    staging: StagingRef

    def run(self, game: Game) -> None:
        stage(game, self.staging)


VERBS = (Stage,)
