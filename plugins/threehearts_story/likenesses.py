"""Words for things whose look depends on how the game was played."""

from abc import abstractmethod

from threehearts import Frame, Game, Verb


class Likeness(Verb):
    """Something of the player's own, such as their avatar or what they built, that a picture can show.

    Subclass it, and register the subclass with `add_verbs`.
    """

    @abstractmethod
    def draw(self, game: Game, frame: Frame, seconds: float) -> None:
        """Draw it on the world layers of an empty frame, at its usual size. It must not change state.

        What lies in the middle of the frame's view comes to the place that the picture gives. That is the point 0, 0
        unless this moves the camera. `seconds` is how long the picture has been showing.
        """
