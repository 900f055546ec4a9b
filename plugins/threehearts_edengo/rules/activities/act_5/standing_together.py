"""What standing with someone looks and sounds like, wherever it happens."""

import math
from dataclasses import dataclass

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, maths
from threehearts_edengo.kinds.tasks import open_tasks
from threehearts_edengo.rules.bonds import company
from threehearts_edengo.state import Progress
from threehearts_ui import key_name, prompt

WARM, COOL = "#ffe08a", "#cfc8ea"
_DRONES = ("edengo:hill_drone_1", "edengo:hill_drone_2", "edengo:hill_drone_3", "edengo:hill_drone_4")
_EDGE = "#6e4030"  # Light alone would be lost on pale stone.
_DRONE_EVERY = 42
_TEACHES_WITHIN = 190


@dataclass(slots=True)
class Drone:
    next_hum: int = 0  # On the task's clock.


def hum(game: Game, progress: Progress, share: float) -> None:
    """Call it on each tick of standing well. The drone gains voices as `share` goes from 0 to 1."""
    drone = progress.own(Drone)
    if progress.clock >= drone.next_hum:
        drone.next_hum = progress.clock + _DRONE_EVERY
        game.shell.play(_DRONES[min(len(_DRONES) - 1, int(share * len(_DRONES)))])


def free_companions(game: Game) -> list[str]:
    """All but those whom a task has put somewhere."""
    staged = {id for task, _ in open_tasks(game) for id in task.stage}
    return [id for id in company(game) if id not in staged]


def draw_pool(frame: Frame, x: float, y: float, share: float, *, lit: bool = True, radius: float = 11) -> None:
    """A ring on the ground: thin while it waits, and filled as far as `share`."""
    frame.circle(x, y + 1, radius + 1.5, _EDGE, 0.7, Layer.MARKS, inner=radius, squash=0.6)
    frame.circle(x, y + 1, radius, WARM if lit else COOL, 0.9, Layer.MARKS, inner=radius - 1, squash=0.6)
    if lit:
        frame.circle(x, y + 1, radius, WARM, 0.3, Layer.MARKS, squash=0.6)
        frame.light(x, y - 4, radius * 3 + 50 * share, WARM, 1.3)
    if share > 0:
        sweep = math.tau * min(1, share)
        frame.circle(
            x, y + 1, radius + 4, WARM, 1, Layer.MARKS, inner=radius, start=-math.pi / 2, sweep=sweep, squash=0.6
        )


def draw_place_for_one(game: Game, frame: Frame, x: float, y: float, angle: float = 0) -> None:
    draw_pool(frame, x, y, 0, lit=False, radius=10 + maths.sin(game.tick / 12))
    # The sprite turns about its heels.
    heels = x - maths.sin(angle) * 4, y + 1 + maths.cos(angle) * 4
    frame.sprite("edengo:hill_footprints", *heels, layer=Layer.MARKS, angle=angle, color=_EDGE)


def teach(game: Game, frame: Frame, text: str, near: tuple[float, float]) -> None:
    if not game.paused and math.dist(near, game.player.position) < _TEACHES_WITHIN:
        prompt(frame, key_name(game, "MOVE"), text, VIEW_WIDTH / 2, VIEW_HEIGHT - 42)
