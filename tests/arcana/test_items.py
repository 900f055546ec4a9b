import pytest

from arena import DUMMY, Arena, striker
from support import CHAPTER, Play, build
from threehearts import Button
from threehearts_arcana import ArcanaState, Item, Skill, give_item, teach
from threehearts_arcana.kinds.items import Recipe
from threehearts_arcana.rules.loadout import hero_stats, put_in_slot, selected_ultimate, slotted
from threehearts_arcana.rules.progress import win_heart
from threehearts_arcana.rules.statuses import apply_status
from threehearts_story import talk

CONTENT = build().content
ITEMS, SKILLS = CONTENT.of(Item), CONTENT.of(Skill)
WEAPONS = sorted((item for item in ITEMS.values() if item.category == "weapons"), key=lambda item: item.stats.attack)


def words_in(value):
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from words_in(inner)


def named_by(action, field):
    records = (
        record.model_dump(mode="json") for kind in ("dialogues", "chapters") for record in CONTENT[kind].values()
    )
    return {word[field] for record in records for word in words_in(record) if word.get("type") == action}


def test_there_is_enough_of_everything():
    types = [skill.type for skill in SKILLS.values()]
    assert (types.count("active") >= 12, types.count("passive") >= 48, types.count("ultimate")) == (True, True, 4)
    assert (
        len(ITEMS) >= 60,
        len({item.category for item in ITEMS.values()}),
        len({item.rarity for item in ITEMS.values()}),
    ) == (True, 6, 5)
    assert len({thing.icon for thing in (*ITEMS.values(), *SKILLS.values())}) == len(ITEMS) + len(SKILLS)


def test_every_item_and_skill_can_be_obtained():
    monsters, rules = CONTENT["monsters"].values(), CONTENT["arcana_tuning"]["arcana:standard"]
    found = {item.id for item in ITEMS.values() if item.chapter and (item.price or item.is_equipment or item.use)}
    found |= (
        {drop.item for monster in monsters for drop in monster.drops}
        | {*rules.hearts}
        | named_by("arcana:give_item", "item")
    )
    found |= {rack.item for yard in CONTENT["yards"].values() for rack in yard.racks}
    found |= {hidden.item_id for layout in CONTENT["maps"].values() for hidden in layout.hidden_items}
    found |= {recipe.result for recipe in CONTENT.of(Recipe).values() if set(recipe.materials) <= found}
    assert ITEMS.keys() - found == set()
    used = {id for recipe in CONTENT.of(Recipe).values() for id in recipe.materials}
    assert {id for id, item in ITEMS.items() if item.category == "materials"} == used
    taught = (
        {id for monster in monsters for id in monster.teaches}
        | named_by("arcana:teach_skill", "skill")
        | {*rules.starting_skills}
    )
    assert {id for id, skill in SKILLS.items() if skill.type == "active"} == taught


def scuffle(mods, prepare):
    """The same half minute of everything that can set a trigger off, and all that came of it."""
    foe = {**striker({"type": "circle", "radius": 400}, cooldown=1.5, recovery=0.1), "base_stats": {"hp": 10**6}}
    arena = Arena(mods, foe, {**DUMMY, "id": "weak", "type": "normal", "base_stats": {"hp": 1}})
    arena.state.slots = ["arcana:shard_of_recall", "arcana:mourning_bell", None, None]
    arena.state.gauge, arena.game.player.hp = 100, 70
    arena.game.random("arcana:triggers").random = lambda: 0.0  # Every chance comes up.
    prepare(arena)
    target, trace = arena.place("lab:striker", dx=30), []
    for tick in range(900):
        player, blows = arena.game.player, arena.state.run.blows
        player.hp = max(player.hp, 40)
        if tick % 100 == 0:
            player.position = (target.x - 30, target.y)
            arena.place("lab:weak", dx=14, dy=8)
            arena.hero.sure_critical = True
        if tick == 700:
            arena.state.run.stage, arena.state.run.room = "fight", 3
            arena.game.entities = {player.uid: player}
        imminent = blows and blows[0].warning - blows[0].age == (5 if tick > 300 else 20)
        answer = Button.DASH if tick > 300 else Button.SKILL_2
        scripted = {5: Button.SKILL_3, 40: Button.ITEM_1, 60: Button.ULTIMATE, 205: Button.SKILL_1, 520: Button.SKILL_2}
        scripted[720] = Button.ITEM_1  # A blow breaks off the first drink.
        arena.step(1, answer if imminent else scripted.get(tick, Button.ATTACK), x=int(tick % 100 > 90))
        trace.append(
            (
                player.hp,
                player.position,
                arena.hero.mana,
                arena.state.gauge,
                target.hp,
                *arena.hero.statuses,
                *arena.hero.ready_at.items(),
                *arena.mind(target).statuses,
            )
        )
    assert arena.faults == {}
    return trace


def with_a_heart(arena):
    arena.state.hearts = [1]


@pytest.fixture(scope="module")
def plain():
    return {}


@pytest.mark.parametrize(
    "id",
    [id for id, item in ITEMS.items() if item.is_equipment or item.use],
)
@pytest.mark.long
def test_it_changes_play(mods, plain, id):
    def common(arena):
        with_a_heart(arena)
        apply_status(arena.game, arena.hero, "arcana:poison", None)

    def prepare(arena):
        common(arena)
        give_item(arena.game, id)

    plain["trace"] = plain.get("trace") or scuffle(mods, common)
    assert scuffle(mods, prepare) != plain["trace"]


@pytest.mark.parametrize("id", [id for id, skill in SKILLS.items() if skill.type in ("active", "ultimate")])
@pytest.mark.long
def test_a_skill_does_something_when_its_key_is_pressed(mods, id):
    arena = Arena(mods)
    targets = [arena.place(dx=distance) for distance in (26, 70, 110)]
    arena.state.hearts, arena.state.ultimate, arena.state.gauge = [1, 2, 3], id, 100
    put_in_slot(arena.game, id, 2)
    arena.step(1, Button.SKILL_3 if SKILLS[id].type == "active" else Button.ULTIMATE)
    assert arena.state.gauge == (100 if SKILLS[id].type == "active" else 100 - SKILLS[id].gauge_cost)
    arena.until(lambda: any(target.hp < 1000 for target in targets) or arena.hero.boons or arena.hero.guarded_for, 150)


@pytest.mark.parametrize(
    ("heart", "stat", "value", "ultimate"),
    [
        (1, "max_hp", 150, "heart_of_memory"),
        (2, "max_mana", 90, "heart_of_acceptance"),
        (3, "attack_bonus", 0.15, "heart_of_will"),
    ],
)
def test_a_heart_gives_its_bonus_and_its_ultimate_and_wakes_once(heart, stat, value, ultimate):
    play = Play(CHAPTER)
    assert selected_ultimate(play.game) is None
    for _ in range(2):
        win_heart(play.game, heart)
    assert (getattr(hero_stats(play.game), stat), selected_ultimate(play.game).id) == (value, f"arcana:{ultimate}")
    assert ([event.kind for event in play.heard("on_awaken")], play.game.state(ArcanaState).humanity) == (["heart"], 2)


def test_three_hearts_give_the_fourth_ultimate_and_x_goes_through_them():
    play = Play(CHAPTER)
    for heart in (1, 2, 3):
        win_heart(play.game, heart)
    assert selected_ultimate(play.game).id == "arcana:three_hearts_unity"
    assert len({selected_ultimate(play.tap(Button.NEXT_ULTIMATE).game).id for _ in range(4)}) == 4


def test_the_inventory_compares_before_equipping():
    play, (weak, strong) = Play(CHAPTER), (WEAPONS[0], WEAPONS[-1])
    for weapon in (weak, strong):
        give_item(play.game, weapon.id)
    play.tap(Button.INVENTORY).step(1, y=1)
    assert f"▲ Attack  +{weak.stats.attack} ▶ +{strong.stats.attack}" in play.texts()
    assert hero_stats(play.game).attack == 10 + weak.stats.attack
    assert hero_stats(play.tap().game).attack == 10 + strong.stats.attack


def test_a_skill_is_put_on_a_key_from_the_inventory():
    play = Play(CHAPTER)
    teach(play.game, "arcana:wick_flare")
    play.tap(Button.INVENTORY)
    for _ in range(4):
        play.step(1, x=1).step()
    play.tap(Button.SKILL_3)
    assert [skill and skill.id for skill in slotted(play.game)] == [
        "arcana:wick_flare",
        "arcana:mourning_bell",
        "arcana:shard_of_recall",
        None,
    ]


def test_a_consumable_is_used_up():
    play = Play(CHAPTER)
    give_item(play.game, "arcana:healing_draught")
    play.game.player.hp = 10
    play.tap(Button.ITEM_1).step(60).tap(Button.ITEM_1).step(60)
    assert (play.game.player.hp, play.game.state(ArcanaState).bag) == (50, {})


def in_the_shop(gold):
    play = Play()
    state = play.game.state(ArcanaState)
    state.gold, state.shop_unlocked = gold, True
    return play.tap(Button.PAUSE).choose("Shop"), state


def test_buying_needs_the_gold_and_selling_returns_some():
    price = ITEMS["arcana:healing_draught"].price
    play, state = in_the_shop(price * 2 - 1)
    for _ in range(6):
        play.tap()
    assert state.bag == {}  # Hurried presses only open and close the question.
    play.choose("Healing").choose("Buy").choose("Healing")
    assert (state.bag, state.gold) == ({"arcana:healing_draught": 1}, price - 1)
    play.step(1, x=1).tap().choose("Sell")
    assert (state.bag, price - 1 < state.gold < price * 2 - 1) == ({}, True)


def test_crafting_takes_materials_and_gold():
    recipe = next(iter(CONTENT.of(Recipe).values()))
    play, state = in_the_shop(recipe.gold)
    assert play.step(1, x=-1).tap().game.state(ArcanaState).bag == {}
    state.bag = dict(recipe.materials)
    play.tap().choose("Forge")
    assert (state.bag, state.gold) == ({recipe.result: 1}, 0)


def test_drops_come_to_the_bag_and_half_are_lost_on_fleeing(mods):
    drops = [{"item": "arcana:ember_ash", "quantity": [6, 6]}, {"item": "arcana:rusted_plate", "chance": 0}]
    arena = Arena(mods, {**DUMMY, "id": "rich", "drops": drops, "teaches": ["arcana:wick_flare"]})
    arena.state.bag["arcana:ember_ash"] = 10
    give_item(arena.game, WEAPONS[0].id)
    arena.place("lab:rich").hp = 1
    arena.tap(Button.ATTACK).step(20).tap(Button.PAUSE).choose("Flee the").choose("Flee")
    assert (arena.state.bag, arena.state.skills) == ({"arcana:ember_ash": 13, WEAPONS[0].id: 1}, ["arcana:wick_flare"])


@pytest.mark.parametrize(
    ("condition", "make_true"),
    [
        ({"type": "chapter", "at_least": 2}, lambda state: state.cleared.append(CHAPTER)),
        (
            {"type": "not", "condition": {"type": "max_chapter", "at_most": 1}},
            lambda state: state.cleared.append(CHAPTER),
        ),
        ({"type": "hearts_required", "count": 2}, lambda state: state.hearts.append(3)),
        ({"type": "specific_heart", "heart": 2}, lambda state: state.hearts.append(2)),
        ({"type": "humanity", "at_least": 3}, lambda state: state.hearts.append(2)),
        (
            {"type": "has_item", "item": "arcana:promise_ring"},
            lambda state: state.bag.update({"arcana:promise_ring": 1}),
        ),
    ],
)
@pytest.mark.long
def test_a_choice_shows_only_while_its_condition_holds(mods, condition, make_true):
    choices = [{"text": "Secret", "when": [condition]}, {"text": "Plain"}]
    arena = Arena(mods, dialogues=[{"id": "d", "lines": [{"text": "?", "choices": choices}]}])
    arena.state.hearts = [1]
    talk(arena.game, "lab:d")
    assert "Secret" not in arena.step(5).texts()
    make_true(arena.state)
    assert "Secret" in arena.texts()
