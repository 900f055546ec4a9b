"""Plays every realm beside generated bad mods, with random kills: `python tests/mishaps.py ROUNDS [--seed N]`.

A round records a bot's input in a clean game. The same input is then played into a profile beside a mod that does harm
and faults, in processes that are killed at random. Last, the mod is removed. Every save on the way must equal the clean
game at that tick. It needs `fork`.
"""

import argparse
import json
import os
import random
import re
import signal
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from support import Play, write_mod
from threehearts import Session
from threehearts.cli import main
from threehearts.runtime.saves import Profile

# scene, bot, its state, a number in that, and the plugins that it can do without
REALMS = [
    ("arcana:chapter_1", "arcana:story", "threehearts_arcana.state.ArcanaState", "gold", ("edengo", "alchemy")),
    ("edengo:act_1", "edengo:story", "threehearts_edengo.state.EdengoState", "mam", ("arcana", "alchemy")),
    (
        "alchemy:expedition",
        "alchemy:reckless",
        "threehearts_alchemy.state.AlchemyState",
        "bottoms",
        ("arcana", "edengo"),
    ),
]
MISDEEDS = {
    "raises": ["1 / 0", "raise SystemExit", "game.go('no:where')", "game.player.x = float('nan')", "recurse()"],
    "hangs": ["hang(lambda: None)", "hang(lambda: time.sleep(60))", "hang(lambda: game.random('bad:dice').random())"],
    "spoils": [
        "realm.NUMBER = 'lots'",
        "realm.NUMBER = None",
        "game.state(Own).share = float('inf')",
        "game.state(Own).many = [*range(300), 'x']",
        "game.state(Own).positive = -1",
        "game.component(game.player, Own).share = float('nan')",
        "game.panels.append('no:such')",
        "game.entities.clear()",
    ],
}
BAD_MOD = """
import time
from pydantic import BaseModel, Field
from threehearts import hangs, hookimpl
from {module} import {model}

class Own(BaseModel):
    share: float | None = None
    many: list[int] = []
    positive: int = Field(1, gt=0)

def recurse():
    recurse()

def hang(work):
    usual, hangs.SECONDS = hangs.SECONDS, 0.2
    try:
        while True:
            work()
    finally:
        hangs.SECONDS = usual

@hookimpl
def {hook}(game):
    if game.tick >= {tick}:
        realm = game.state({model})
        realm.{number} = 987654
        game.player.hp, game.player.y = 1, game.player.y + 3
        game.spawn("bad:litter", (0, 0))
        game.shell.save_soon()
        {misdeed}
"""
FIRST_TICK, AFTERWARDS = 5, 120


def sitting(inputs, arguments, ticks, kill_at, how, saves_every, log):
    """Plays in a child, which reports each tick. Returns the last that it had reached before the signal."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.dup2(log.fileno(), 1), os.dup2(log.fileno(), 2)
            advance = Session.advance

            def from_the_tape(session, given):
                session.driver = lambda game: inputs[game.tick]
                if session.game.tick % 7 == 0:
                    session.game.draw()
                if session.game.tick % saves_every == 0:
                    session.shell.save_soon()
                os.write(writer, b"%d\n" % session.game.tick)
                advance(session, given)

            Session.advance = from_the_tape
            main(["sim", "--bot", "idle", "--profile", "p", "--ticks", str(ticks), *map(str, arguments)])
        except BaseException:
            traceback.print_exc()
        finally:
            sys.stderr.flush()
            os._exit(0)
    os.close(writer)
    reached = 0
    with os.fdopen(reader) as progress:
        for line in progress:
            if (reached := int(line)) >= kill_at:
                os.kill(child, how)
                break
        progress.read()
    os.waitpid(child, 0)
    return reached


def one_round(number, chance, folder, length):
    scene, bot, state, field, without = REALMS[number % len(REALMS)]
    sort = list(MISDEEDS)[(number + number // len(REALMS)) % len(MISDEEDS)]
    without, seed, counts = (*without, "music", "devtools"), chance.randrange(1000), Counter({"rounds": 1, sort: 1})
    lean = [word for id in without for word in ("--without", id)]
    taped = Play(scene, seed=seed, without=without)
    taped.use_bot(bot)
    taped.record()
    while taped.running and taped.ticks < length + AFTERWARDS and not taped.game.outcome:
        taped.step()
    inputs, end = [given for (given,) in taped.recording._each_tick()], taped.ticks - AFTERWARDS
    clean = Play(scene, seed=seed, without=without)

    def clean_state(tick):
        while clean.ticks < tick:
            clean.advance(inputs[clean.ticks])
        return clean.live.snapshot()

    profile = Profile("p")
    profile.claim()
    profile.write(clean_state(FIRST_TICK), clean.build.versions).result()
    profile.release()
    moments = {hook: [chance.randrange(FIRST_TICK, end - 10)] for hook in ("on_tick", "on_draw")} | {"on_load": [0]}
    for tick, event in taped.events:
        if FIRST_TICK <= tick < end:
            moments.setdefault(event.hook, []).append(tick)
    hook, misdeed = chance.choice(sorted(moments)), chance.choice(MISDEEDS[sort]).replace("NUMBER", field)
    module, _, model = state.rpartition(".")
    code = BAD_MOD.format(
        module=module, model=model, hook=hook, tick=chance.choice(moments[hook]), number=field, misdeed=misdeed
    )
    write_mod(folder, "bad", code=code, manifest=f'[requires]\n{scene.partition(":")[0]} = "*"')
    write_mod(
        folder, "bystander", code=f"from threehearts import hookimpl\n@hookimpl\ndef {hook}(game): ...", manifest=""
    )

    kills = sorted(chance.randrange(FIRST_TICK, end) for _ in range(2))
    plan = [(at, chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM]), end, True) for at in kills]
    saved = FIRST_TICK
    with (folder / "log").open("w+", encoding="utf-8") as log:
        for kill_at, how, goal, modded in [*plan, (10**9, 0, end, True), (10**9, 0, end + AFTERWARDS, False)]:
            arguments = [*lean, *(["--mods", folder] if modded else [])]
            reached = sitting(inputs, arguments, goal - saved, kill_at, how, chance.choice([20, 200, 2000]), log)
            warnings = []
            save = Profile("p").read(warnings.append)
            least = saved if how == signal.SIGKILL else reached if how else goal
            same = save.tick >= saved and save.digest() == clean_state(save.tick).digest()
            counts["kills"] += reached >= kill_at
            counts["saves_checked"] += 1
            counts["lost"] += bool(warnings) or save.tick < least or not same
            saved = save.tick
        log.seek(0)
        told = log.read()
    counts["misnamed"] += set(re.findall(r'Mod "(.+?)" failed in (\S+):', told)) != {("bad", hook)}
    counts["ticks"] += saved
    if counts["lost"] or counts["misnamed"]:
        print(f"Round {number}, {scene}, seed {seed}: {dict(counts)}\n{code[-300:]}\n{told}", file=sys.stderr)
    return counts


def run(rounds, seed, length):
    totals = Counter(dict.fromkeys(("rounds", *MISDEEDS, "kills", "saves_checked", "ticks", "lost", "misnamed"), 0))
    for number in range(rounds):
        with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as folder:
            os.environ["THREEHEARTS_HOME"] = home
            totals.update(one_round(number, random.Random(f"{seed}/{number}"), Path(folder), length))
    return dict(totals)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--ticks", type=int, default=2400, help="the length of a round")
    args = parser.parse_args()
    os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).resolve().parent.parent / ".pytest_cache" / "numba"))
    totals = run(args.rounds, args.seed, args.ticks)
    print(json.dumps(totals))
    sys.exit(bool(totals["lost"] or totals["misnamed"]))
