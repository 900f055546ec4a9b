"""Has the story bot bring newcomers up the path, one after another, and prints the minutes that each took."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from garden import Garden
from threehearts import TICKS_PER_SECOND
from threehearts_edengo.rules.callers import caller


def main(count=15):
    play = Garden("edengo:act_7", without=("arcana", "alchemy", "endings")).after_the_circle()
    for _ in range(count):
        play.until(lambda: caller(play.game), 10_000)
        who, began = caller(play.game).who, play.game.tick
        play.bring_one_home()
        print(f"{who.name:24} {(play.game.tick - began) / TICKS_PER_SECOND / 60:4.1f} min", flush=True)
    print("faults:", play.faults)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
