"""Running a boss's own rule: its cues, its orders and its ward."""

from threehearts import DamageEvent, Game, round_half_up, ticks
from threehearts_arcana.arena_state import Arena
from threehearts_arcana.kinds.boss_rules import Cue, Happening
from threehearts_arcana.kinds.grounds import Device, Ground
from threehearts_arcana.kinds.monsters import Situation
from threehearts_arcana.rules.devices import device_of, standing, update_devices
from threehearts_arcana.rules.grounds import change_the_grid, clear_away, update_ground
from threehearts_arcana.rules.halls import hall_at
from threehearts_arcana.rules.monster_ai import Foe
from threehearts_arcana.rules.monster_attacks import start_attack
from threehearts_arcana.rules.puddles import cell_of
from threehearts_arcana.rules.statuses import is_helpless
from threehearts_arcana.state import Mind, Run, Zone, run_of
from threehearts_world import TILE, current_grid, move, show_effect

_MOST_ZONES = 16  # of those that land on one tick
_HEADROOM, _STEPS_BACK = 24, 2  # pixels over the floor's edge, and pixels a tick


def ruler(arena: Arena, foes: list[Foe]) -> Foe | None:
    """The living monster whose rule is running. Of several with a rule, it is the first to have come."""
    for foe in foes:
        if foe.monster.rule and foe.entity.hp and foe.mind.mode != "arriving" and arena.boss in (None, foe.entity.uid):
            return foe
    return None


def update_rule(game: Game, run: Run, foes: list[Foe], passed: float) -> None:
    arena = run.arena
    boss = ruler(arena, foes)
    if boss is None or boss.mind.mode == "changing":
        if arena.phase:
            _end_phase(game, arena)
        arena.boss = arena.boss if boss else None
        return
    if run.hero.mode == "down":
        return
    entity, here = boss.entity, (Zone(boss.entity.x, boss.entity.y),)
    if arena.boss is None:
        arena.boss, arena.origin = entity.uid, cell_of(entity.x, entity.y)
    if arena.phase != boss.mind.phase:
        _end_phase(game, arena)
        arena.phase = boss.mind.phase
        arena.timers = [0 if cue.first is None else ticks(cue.seconds - cue.first) for cue in cues_of(boss)]
        for cue in _cues_on(arena, boss, "phase"):
            _answer(game, boss, cue, here)
    _keep_in_view(game, arena, boss, passed)
    update_ground(game, run, entity, passed)
    _answer_devices(game, run, boss, passed)
    _answer_blows(game, run, boss, passed)
    _run_timers(game, arena, boss, passed)
    obeys = arena.orders and boss.mind.mode == "free" and not is_helpless(game, boss.mind)
    if obeys and (attack := boss.monster.attack(arena.orders.pop(0))):
        start_attack(Situation(game, current_grid(game), *boss), attack)


def _keep_in_view(game: Game, arena: Arena, boss: Foe, passed: float) -> None:
    """A tall boss steps back from the north wall, where the HUD would cover its head."""
    entity, monster, mind = boss
    north = next(iter(hall_at(game, arena.origin)))[1] * TILE
    if (over := north + monster.height - _HEADROOM - entity.y) > 0 and mind.mode != "attacking":
        move(current_grid(game), entity, 0, min(over, _STEPS_BACK * passed), monster.foot, monster.flying)


def cues_of(boss: Foe) -> tuple[Cue, ...]:
    return boss.monster.rule.cues if boss.monster.rule else ()


def holds(arena: Arena, cue: Cue) -> bool:
    in_phase = not cue.phases or arena.phase in cue.phases
    return in_phase and cue.devices != ("none" if arena.devices else "some")


def _cues_on(arena: Arena, boss: Foe, on: str) -> list[Cue]:
    return [cue for cue in cues_of(boss) if cue.on == on and holds(arena, cue)]


def _answer(game: Game, boss: Foe, cue: Cue, zones: tuple[Zone, ...]) -> None:
    happening = Happening(game, boss.entity, hall_at(game, run_of(game).arena.origin), zones)
    for change in cue.then:
        game.guarded(change.run, happening)


def _answer_devices(game: Game, run: Run, boss: Foe, passed: float) -> None:
    arena = run.arena
    for placed in update_devices(game, run, boss.entity, passed) if arena.devices else ():
        arena.devices = [one for one in arena.devices if one is not placed]
        arena.timers = [0] * len(arena.timers)
        for cue in _cues_on(arena, boss, "worked"):
            if cue.device in (None, placed.device):
                _answer(game, boss, cue, (Zone(placed.x, placed.y),))


def _answer_blows(game: Game, run: Run, boss: Foe, passed: float) -> None:
    landed = [one for one in run.blows if one.source == boss.entity.uid and one.age - passed < one.warning <= one.age]
    for cue in _cues_on(run.arena, boss, "attack") if landed else ():
        if zones := tuple(blow.zone for blow in landed if blow.attack == cue.attack):
            _answer(game, boss, cue, zones[:_MOST_ZONES])


def _run_timers(game: Game, arena: Arena, boss: Foe, passed: float) -> None:
    cues = cues_of(boss)
    arena.timers = [*arena.timers, *[0] * len(cues)][: len(cues)]  # A reload may have changed how many there are.
    for index, cue in enumerate(cues):
        if cue.on == "timer":
            arena.timers[index] = arena.timers[index] + passed if holds(arena, cue) else 0
            if arena.timers[index] >= ticks(cue.seconds):
                arena.timers[index] = 0
                _answer(game, boss, cue, (Zone(boss.entity.x, boss.entity.y),))


def _end_phase(game: Game, arena: Arena) -> None:
    clear_away(game, arena)
    arena.phase, arena.devices, arena.orders, arena.opening = 0, [], [], 1


def ward_of(game: Game, arena: Arena, mind: Mind) -> float:
    """What the damage to the boss is multiplied by."""
    ward = min((device_of(game, placed).damage_taken for placed in standing(arena)), default=1)
    return ward * (arena.opening if mind.mode == "staggered" else 1)


def ward_off(game: Game, event: DamageEvent) -> None:
    """For damage to a monster of the kingdom, whatever deals it."""
    arena, target = run_of(game).arena, event.target
    if arena.boss != target.uid or (ward := ward_of(game, arena, game.component(target, Mind))) == 1:
        return
    event.amount = round_half_up(event.amount * ward)
    if ward < 1 and event.kind == "attack":
        show_effect(game, "arcana:warded", target.x, target.y - 20)
    if not event.amount:
        event.cancel()


def fit_to_content(game: Game, run: Run) -> None:
    """After a load, whose content may lack some of what lies in the hall, or have changed it."""
    arena, grounds, devices = run.arena, game.content.of(Ground), game.content.of(Device)
    arena.patches = [patch for patch in arena.patches if patch.ground in grounds]
    arena.devices = [placed for placed in arena.devices if placed.device in devices]
    if arena.boss is not None:
        hall = hall_at(game, arena.origin)
        if any(cell_of(placed.x, placed.y) not in hall for placed in arena.devices if placed.fixed):
            _end_phase(game, arena)  # The map has been edited, so the phase lays out its hall again.
        for patch in arena.patches:
            patch.lasts = patch.lasts or (ticks(lasts) if (lasts := grounds[patch.ground].lasts) else None)
        change_the_grid(game, arena)
