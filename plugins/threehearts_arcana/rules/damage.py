"""Hitboxes meeting hurtboxes, and the damage that follows."""

import math
from typing import NamedTuple

from threehearts import Entity, Game, maths, suggest, ticks
from threehearts_arcana.kinds.monsters import Monster, monster_of
from threehearts_arcana.kinds.skills import Skill
from threehearts_arcana.kinds.statuses import Status
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.bag import in_a_chapter
from threehearts_arcana.rules.damage_formula import damage_of
from threehearts_arcana.rules.gauge import earn_by_dealing, earn_by_taking, earn_gauge
from threehearts_arcana.rules.healing import break_off_drink
from threehearts_arcana.rules.hero import is_dodging
from threehearts_arcana.rules.impacts import land
from threehearts_arcana.rules.loadout import hero_stats, trigger
from threehearts_arcana.rules.mending import interrupt_mending
from threehearts_arcana.rules.monster_ai import Foe, can_be_hit, set_mode
from threehearts_arcana.rules.monster_attacks import cancel_attack
from threehearts_arcana.rules.new_game_plus import power
from threehearts_arcana.rules.shields import turns_aside
from threehearts_arcana.rules.statuses import apply_status, factor, is_helpless, weakness_to
from threehearts_arcana.rules.weapons import landing
from threehearts_arcana.state import Blow, Cut, Mind, Run, run_of, within_reach
from threehearts_world import WorldState, hit_stop, hurt, popup, show_effect, slow_motion

AFTERGLOW_TICKS = 8  # A finished zone stays this long, harmless, so that it can be seen to fade.
_RECOIL = 48
_MOST_HITS = 256  # on one tick. The rest land on the next, if their hitboxes last.
_MOST_TRIGGERING = 32  # of those
_WEIGHT = {"normal": 1.0, "elite": 0.25, "boss": 0.0}  # How much of a knockback each type takes.


class Contacts(NamedTuple):
    on_foes: list[tuple[Cut, Foe]]
    on_hero: Blow | None


def update_hitboxes(game: Game, run: Run, passed: float) -> None:
    """Age every zone, and fly the projectiles."""
    for cut in run.cuts:
        cut.age += passed
        if cut.speed and cut.age <= cut.lasts:
            cut.zone.x, cut.zone.y = cut.zone.point_at(cut.speed * passed)
    lasting, entities = [], game.entities
    for blow in run.blows:
        age = blow.age = blow.age + passed
        warning = blow.warning
        if age - passed < warning <= age:
            land(game, run, blow)
        if age <= warning + blow.lasts and blow.source in entities:
            lasting.append(blow)
    run.blows = lasting
    if run.cuts:
        run.cuts = [cut for cut in run.cuts if cut.age < cut.lasts + (0 if cut.speed else AFTERGLOW_TICKS)]


def find_contacts(game: Game, run: Run, foes: list[Foe]) -> Contacts:
    on_foes: list[tuple[Cut, Foe]] = []
    for cut in run.cuts:
        if len(on_foes) >= _MOST_HITS:
            break
        if not 0 <= cut.age <= cut.lasts:
            continue
        for foe in foes:
            entity = foe.entity
            if (
                entity.uid not in cut.struck
                and cut.zone.touches(entity.x, entity.y, foe.monster.radius)
                and can_be_hit(foe)
            ):
                cut.struck.append(entity.uid)
                on_foes.append((cut, foe))
                if not cut.pierces:
                    cut.lasts = cut.age
                    break
        if cut.breaks_shots:
            _break_shots(game, run, cut)
    return Contacts(on_foes, _blow_on_hero(game, run) if run.blows and run.hero.mode != "down" else None)


def _break_shots(game: Game, run: Run, cut: Cut) -> None:
    for blow in [blow for blow in run.blows if blow.motion == "shot" and blow.age >= blow.warning]:
        if cut.zone.touches(*(at := blow.zone.point_at(blow.front)), blow.zone.width):
            run.blows.remove(blow)
            show_effect(game, "arcana:shot_broken", *at)


def _blow_on_hero(game: Game, run: Run) -> Blow | None:
    hero, rules, (x, y) = run.hero, tuning(game), game.player.position
    window, dodging, dodged = ticks(rules.perfect_dodge.window), is_dodging(game, hero), None
    slack = rules.hurt_radius + (math.dist(hero.dash_from, (x, y)) if hero.mode == "dashing" else 0)
    for blow in within_reach(run.blows, x, y, slack):
        hitbox = None if blow.spent else blow.hitbox()
        if hitbox is None:
            continue
        touching = hitbox.touches(x, y, rules.hurt_radius)
        if touching and not dodging and not (hero.safe_for or hero.guarded_for):
            return blow
        if hero.mode == "dashing" and not hero.dodged:
            # Perfect: the dash began within the window, before or after, of the moment that the blow would have hit.
            in_time = hero.age <= window or (not blow.speed and abs(blow.age - blow.warning - hero.age) <= window)
            if in_time and (dodging if touching else hitbox.touches(*hero.dash_from, rules.hurt_radius)):
                dodged = blow
    if dodged:
        dodged.spent = True
        _perfect_dodge(game, run)
    return None


def _perfect_dodge(game: Game, run: Run) -> None:
    rules, (x, y) = tuning(game), game.player.position
    run.hero.dodged = run.hero.sure_critical = True
    run.perfect_dodges += 1
    slow_motion(game, rules.perfect_dodge.slow_scale, ticks(rules.perfect_dodge.slow_duration))
    earn_gauge(game, rules.gauge.perfect_dodge)
    show_effect(game, "arcana:perfect_dodge", x, y - 8)
    popup(game, "arcana.perfect", x, y - 28, "#aaeedd")
    trigger(game, "perfect_dodge", x, y)


def process_damage(game: Game, run: Run, contacts: Contacts) -> None:
    sure = run.hero.sure_critical  # It holds for everything that one swing hits.
    direct = 0
    for cut, foe in contacts.on_foes:
        direct += cut.direct
        _strike_foe(game, run, cut, foe, sure, triggers=direct <= _MOST_TRIGGERING)
    if contacts.on_hero and contacts.on_hero in run.blows:
        _strike_hero(game, run, contacts.on_hero)


def _strike_foe(game: Game, run: Run, cut: Cut, foe: Foe, sure: bool, *, triggers: bool) -> None:
    (entity, monster, mind), stats, used = foe, hero_stats(game), game.content.of(Skill).get(cut.skill)
    angle = cut.zone.angle if cut.speed else maths.atan2(entity.y - cut.zone.y, entity.x - cut.zone.x)
    if monster.embrace:
        if not (used and used.type == "passive"):  # The player cannot hold a memory back.
            _recoil(game, foe, angle)
        return
    if turns_aside(game, *foe, cut):
        return
    critical = game.random("arcana:criticals").random() < stats.crit_chance or (sure and cut.direct)
    heavy = (cut.heavy or critical) and cut.direct
    keenness, impact, stop = landing(game, cut, entity.position, monster.radius, heavy=heavy)
    multiplier = keenness * cut.multiplier * factor(game, run.hero, "damage_dealt") * factor(game, mind, "damage_taken")
    swung = used is not None and used.type == "basic"
    multiplier *= weakness_to(game, mind, cut.element) * (1 + stats.weapon_damage * swung)
    amount = damage_of(
        cut.damage, stats.total_attack, multiplier, defense_of(foe), stats.crit_damage if critical else 1
    )
    dealt = hurt(game, entity, amount, game.player, "attack", cut.skill, critical)
    if not dealt:
        return
    earn_by_dealing(game, cut.skill, dealt)
    show_effect(game, impact, entity.x, entity.y - 10, angle)
    _knock_back(game, foe, cut, angle)
    if cut.inflicts:
        afflict(game, foe, cut.inflicts, cut.stacks)
    if cut.direct:
        run.hero.sure_critical = False
        hit_stop(game, stop)
        if triggers and swung:
            trigger(game, "hit", entity.x, entity.y, entity)
        if triggers and critical:
            trigger(game, "critical", entity.x, entity.y, entity)


def defense_of(foe: Foe) -> float:
    return foe.monster.base_stats.defense * foe.monster.phase(foe.mind.phase).stat_changes.defense


def inflict(game: Game, entity: Entity, status_id: str) -> None:
    """Put a status, such as "arcana:burn", on the player or on a monster in a chapter of the kingdom.

    On a monster it acts as if the player's attack had inflicted it: it does less to elites and bosses, and a death
    from it is the player's kill. A trap takes none. A second dose renews the time, unless the status makes its bearer
    helpless. It raises `KeyError` for an unknown status, and `ValueError` outside a chapter or for any other entity.
    """
    status_id = game.content.present_id("statuses", status_id)
    if status_id not in (statuses := game.content.of(Status)):
        raise KeyError(f'there is no status "{status_id}". {suggest(status_id, statuses)}')
    if not in_a_chapter(game):
        raise ValueError(f'statuses act only in a chapter of the kingdom, and the scene is "{game.scene}".')
    if entity is game.player:
        apply_status(game, run_of(game).hero, status_id, None)
    elif (monster := game.content.of(Monster).get(entity.id)) is None:
        raise ValueError(f'only the player and monsters bear statuses, and "{entity.id}" is neither.')
    elif not monster.fixture:
        afflict(game, Foe(entity, monster, game.component(entity, Mind)), status_id)


def afflict(game: Game, foe: Foe, id: str, stacks: int = 1, lasting: float = 1) -> None:
    """`lasting` multiplies its time."""
    mind, status = foe.mind, game.content.of(Status).get(id)
    if status is None or status.becomes in mind.statuses:
        return
    _dose(game, foe, status, stacks, lasting)
    full = id in mind.statuses and mind.statuses[id].stacks >= status.most_stacks
    if status.becomes and full and not is_helpless(game, mind):
        del mind.statuses[id]
        _dose(game, foe, game.content.of(Status)[status.becomes], 1, 1)


def _dose(game: Game, foe: Foe, status: Status, stacks: int, lasting: float) -> None:
    entity, monster, mind = foe
    before = mind.statuses[status.id].stacks if status.id in mind.statuses else 0
    apply_status(game, mind, status.id, game.player, tuning(game).status_share.get(monster.type, 1), lasting)
    if (ailment := mind.statuses.get(status.id)) is None:
        return
    ailment.stacks, ailment.force = min(before + stacks, status.most_stacks), hero_stats(game).total_attack
    if not before:
        trigger(game, "status", entity.x, entity.y, entity, status.id)
    if monster.type == "normal" and mind.mode == "attacking" and is_helpless(game, mind):
        cancel_attack(game, entity, shots_too=False)
        set_mode(mind, "free", 0)


def _recoil(game: Game, foe: Foe, angle: float) -> None:
    entity, _, mind = foe
    mind.embraced = 0
    show_effect(game, "arcana:recoil", entity.x, entity.y - 10)
    if mind.mode != "attacking":
        mind.push_x, mind.push_y = maths.cos(angle) * _RECOIL, maths.sin(angle) * _RECOIL
        popup(game, "arcana.recoils", entity.x, entity.y - 26, "#df95da", 0.85)


def _knock_back(game: Game, foe: Foe, cut: Cut, angle: float) -> None:
    entity, monster, mind = foe
    if cut.direct:
        mind.flinched_at = game.state(WorldState).time
        if mind.mode == "mending":
            interrupt_mending(game, entity, mind)
    if monster.type == "normal" and (cut.heavy or (cut.direct and mind.mode == "free")):
        cancel_attack(game, entity, shots_too=False)
        set_mode(mind, "staggered", ticks(tuning(game).stagger) * (1 if cut.heavy else 0.3))
    distance = cut.knockback * _WEIGHT[monster.type]
    # A wind-up stays where its warning says it is, and a light hit does not cancel a heavy one's shove.
    if mind.mode != "attacking" and abs(distance) > math.hypot(mind.push_x, mind.push_y):
        mind.push_x, mind.push_y = maths.cos(angle) * distance, maths.sin(angle) * distance


def _strike_hero(game: Game, run: Run, blow: Blow) -> None:
    source, player, hero, rules = game.entities.get(blow.source), game.player, run.hero, tuning(game)
    monster: Monster | None = monster_of(game, source) if source else None
    attack = monster.attack(blow.attack) if monster else None
    blow.spent = True
    if blow.motion == "shot":
        run.blows.remove(blow)
    if not (source and monster and attack):
        return
    if run.build.warded:
        run.build.warded, hero.safe_for = False, ticks(rules.safe_after_hit)
        show_effect(game, "arcana:ward_broken", player.x, player.y - 10)
        trigger(game, "hurt", player.x, player.y)
        return
    mind = game.component(source, Mind)
    strength = monster.base_stats.attack * monster.phase(mind.phase).stat_changes.attack
    multiplier = attack.multiplier * power(game, monster).damage
    multiplier *= factor(game, mind, "damage_dealt") * factor(game, hero, "damage_taken")
    amount = damage_of(attack.damage, strength, multiplier, hero_stats(game).defense)
    if taken := hurt(game, player, amount, source, "attack", attack.id):
        angle = blow.zone.angle if blow.speed else maths.atan2(player.y - source.y, player.x - source.x)
        hero.safe_for, hero.dodged = ticks(rules.safe_after_hit), True
        hero.push_x, hero.push_y = maths.cos(angle) * attack.knockback, maths.sin(angle) * attack.knockback
        hero.push_can_kill = attack.telegraph_duration >= rules.pit_warning
        if attack.inflicts:
            apply_status(game, hero, attack.inflicts, source)
        earn_by_taking(game, taken)
        break_off_drink(game)
        hit_stop(game, rules.heavy_hit_stop_ticks)
        show_effect(game, "arcana:hurt", player.x, player.y - 10, angle)
        trigger(game, "hurt", player.x, player.y)
