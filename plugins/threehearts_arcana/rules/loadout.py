"""What the player fights with: stats, slotted skills, ultimates and all that triggers."""

from threehearts import Game
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.skills import MOST_TECHNIQUES, Occasion, Skill, Use, passives
from threehearts_arcana.kinds.tuning import HeroStats, tuning
from threehearts_arcana.rules.damage_formula import CEILING
from threehearts_arcana.rules.events import FeatEvent
from threehearts_arcana.rules.techniques import perform
from threehearts_arcana.state import ArcanaState

SLOTS = 4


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
        for name, value in (*boons, *(pair for source in sources(game) for pair in source.stats)):
            totals[name] += value
        return HeroStats.model_validate(
            {name: min(max(-0.8 if name == "move_speed" else 0, value), CEILING) for name, value in totals.items()}
        )

    return game.cached(
        ("arcana:stats", boons, *state.passives, *state.equipped.values(), None, *_keepsakes(game)), add_up
    )


def fit_hit_points(game: Game) -> None:
    """The share of health stays, so that swapping armour heals nothing."""
    player, most = game.player, max(1, hero_stats(game).max_hp)
    if player.hp:
        player.hp = max(1, player.hp * most / player.max_hp)
    player.max_hp = most


def trigger(game: Game, occasion: Occasion, x: float, y: float) -> None:
    if occasion in ("dash", "finisher", "cast", "ultimate", "perfect_dodge"):  # Other hooks tell of the rest.
        game.emit(FeatEvent(occasion, (x, y)))
    aim = game.state(ArcanaState).run.hero.aim
    left = MOST_TECHNIQUES
    for source in sources(game):
        for reaction in source.triggers:
            if reaction.on == occasion and (
                reaction.chance == 1 or game.random("arcana:triggers").random() < reaction.chance
            ):
                perform(Use(game, source.id, x, y, aim, direct=False), reaction.techniques[:left])
                left -= len(reaction.techniques)
                if left <= 0:
                    return


def unheld_passives(game: Game) -> list[str]:
    held = game.state(ArcanaState).passives
    return [one.id for one in game.content.of(Skill).values() if one.type == "passive" and one.id not in held]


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
