"""What the player fights with: stats, slotted skills, ultimates and all that triggers."""

from threehearts import Entity, Game, round_half_up, ticks
from threehearts_arcana.build_state import Firing
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.skills import MOST_TECHNIQUES, Occasion, Skill, Use, passives
from threehearts_arcana.kinds.tuning import HeroStats, tuning
from threehearts_arcana.rules.damage_formula import CEILING
from threehearts_arcana.rules.events import FeatEvent
from threehearts_arcana.rules.ranks import power_of
from threehearts_arcana.rules.techniques import perform
from threehearts_arcana.rules.terms import terms, terms_key
from threehearts_arcana.rules.trigger_conditions import goes_off
from threehearts_arcana.state import ArcanaState, run_of
from threehearts_world import WorldState

SLOTS = 4
_MOST_DUE = 64
_PUT_OFF = ("status", "pool")  # What these set off may bring them about again, so it waits for its turn in the tick.


def sources(game: Game) -> list[Skill | Item]:
    """Passives, equipment and special items."""
    state, items = game.state(ArcanaState), game.content.of(Item)
    return [*passives(game), *(items[id] for id in (*state.equipped.values(), *_keepsakes(game)) if id in items)]


def _keepsakes(game: Game) -> list[str]:
    """The special items in the bag."""
    special = game.cached(
        _keepsakes, lambda: [id for id, one in game.content.of(Item).items() if one.category == "special"]
    )
    return list(filter(game.state(ArcanaState).bag.__contains__, special))


def hero_stats(game: Game) -> HeroStats:
    state = game.state(ArcanaState)
    active = state.run.hero.boons
    boons = tuple(pair for boon in active for pair in boon.stats.items()) if active else ()

    def add_up() -> HeroStats:
        totals = tuning(game).stats.model_dump()
        held = (pair for one in sources(game) for pair in one.stats.times(power_of(game, one.id)).items())
        for name, value in (*boons, *held, *terms(game).stats):
            totals[name] += value
        totals["max_hp"] = round_half_up(min(totals["max_hp"], CEILING) * terms(game).health)
        return HeroStats.model_validate(
            {name: min(max(-0.8 if name == "move_speed" else 0, value), CEILING) for name, value in totals.items()}
        )

    return game.cached(("arcana:stats", boons, terms_key(state), *state.ranks.items(), *_all_held(game, state)), add_up)


def _all_held(game: Game, state: ArcanaState) -> tuple[str | None, ...]:
    return (*state.passives, None, *state.equipped.values(), None, *_keepsakes(game))


def fit_hit_points(game: Game) -> None:
    """The share of health stays, rounded down, so that no amount of swapping armour heals anything."""
    player, most = game.player, max(1, hero_stats(game).max_hp)
    if player.hp:
        player.hp = max(1, player.hp * most // player.max_hp)
    player.max_hp = most


def _listeners(game: Game) -> dict[str, list[tuple[Skill | Item, int]]]:
    def sort() -> dict[str, list[tuple[Skill | Item, int]]]:
        found: dict[str, list[tuple[Skill | Item, int]]] = {}
        for source in sources(game):
            for index, reaction in enumerate(source.triggers):
                found.setdefault(reaction.on, []).append((source, index))
        return found

    return game.cached(("arcana:listeners", *_all_held(game, game.state(ArcanaState))), sort)


def trigger(
    game: Game, occasion: Occasion, x: float, y: float, foe: Entity | None = None, status: str | None = None
) -> None:
    """`foe` is the monster that it happened to, and `status` the one that has taken hold of it."""
    if occasion in ("dash", "finisher", "cast", "ultimate", "perfect_dodge"):  # Other hooks tell of the rest.
        game.emit(FeatEvent(occasion, (x, y)))
    run, now, left = run_of(game), game.state(WorldState).time, MOST_TECHNIQUES
    if occasion == "dash":
        run.build.dashed_at = now
    elif occasion == "cast":
        run.build.last_skill = run.hero.skill
    for source, index in _listeners(game).get(occasion, ()):
        reaction = source.triggers[index]
        if left > 0 and reaction.status in (None, status) and goes_off(game, source, index, x, y, foe):
            firing = Firing(source.id, index, x, y, run.hero.aim, foe.uid if foe else None, now + ticks(reaction.delay))
            if not (reaction.delay or occasion in _PUT_OFF):
                left -= _fire(game, source, firing, left)
            elif len(run.build.due) < _MOST_DUE:
                run.build.due.append(firing)


def _fire(game: Game, source: Skill | Item, firing: Firing, most: int) -> int:
    """Returns how many techniques it has."""
    reaction = source.triggers[firing.index]
    follows = game.player if reaction.at == "player" else game.entities.get(firing.foe or 0)
    x, y = follows.position if follows else (firing.x, firing.y)
    run_of(game).build.fired_at[source.id] = game.state(WorldState).time
    use = Use(game, source.id, x, y, firing.angle, direct=False, power=power_of(game, source.id))
    perform(use, reaction.techniques[:most])
    return len(reaction.techniques)


def fire_what_is_due(game: Game) -> None:
    build, now, left = run_of(game).build, game.state(WorldState).time, MOST_TECHNIQUES
    if not (ripe := [firing for firing in build.due if firing.at <= now]):
        return
    build.due = [firing for firing in build.due if firing.at > now]
    held = {source.id: source for source in sources(game)}
    for firing in ripe:
        if left > 0 and (source := held.get(firing.source)) and firing.index < len(source.triggers):
            left -= _fire(game, source, firing, left)


def known_skills(game: Game) -> list[Skill]:
    skills = game.content.of(Skill)
    ids = dict.fromkeys((*tuning(game).starting_skills, *game.state(ArcanaState).skills))
    return [skills[id] for id in ids if id in skills and skills[id].type == "active"]


def _slot_ids(game: Game) -> list[str | None]:
    return [*(game.state(ArcanaState).slots or tuning(game).starting_skills), *[None] * SLOTS][:SLOTS]


def slotted(game: Game) -> list[Skill | None]:
    skills = game.content.of(Skill)
    return [found if (found := skills.get(id or "")) and found.type == "active" else None for id in _slot_ids(game)]


def put_in_slot(game: Game, id: str, slot: int) -> None:
    """If the skill is in another slot, the two swap."""
    ids = _slot_ids(game)
    if id in ids:
        ids[ids.index(id)] = ids[slot]
    ids[slot] = id
    game.state(ArcanaState).slots = ids


def teach(game: Game, id: str, *, quietly: bool = False) -> None:
    """Give the player an active skill, in the first free slot. `quietly` leaves out the sound and the notice."""
    state, id = game.state(ArcanaState), game.content.present_id("skills", id)
    if id in state.skills or id in tuning(game).starting_skills:
        return
    state.skills.append(id)
    if None in (ids := _slot_ids(game)):
        put_in_slot(game, id, ids.index(None))
    if not quietly:
        game.shell.play("arcana:learn")
        game.shell.notify(game.text("arcana.learnt", name=game.content.of(Skill)[id].name))


def ultimates(game: Game) -> list[Skill]:
    hearts, skills = game.state(ArcanaState).hearts, game.content.of(Skill).values()
    return game.cached(
        ("arcana:ultimates", *hearts),
        lambda: [one for one in skills if one.type == "ultimate" and set(one.hearts) <= set(hearts)],
    )


def selected_ultimate(game: Game) -> Skill | None:
    known, chosen = ultimates(game), game.state(ArcanaState).ultimate
    return next((one for one in known if one.id == chosen), known[-1] if known else None)
