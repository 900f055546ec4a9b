"""The way through the chapters: which are open, the hearts, and beginning again."""

from threehearts import AwakenEvent, Game
from threehearts_arcana.kinds.chapters import Chapter
from threehearts_arcana.kinds.items import EQUIPMENT, Item
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.bag import equip, give_item, items, take_item
from threehearts_arcana.rules.healing import healing_of
from threehearts_arcana.rules.loadout import teach
from threehearts_arcana.rules.memories import forget_all
from threehearts_arcana.rules.offers import remember_by_chance
from threehearts_arcana.rules.weapons import is_of_class, moveset, suits, weapon_classes
from threehearts_arcana.state import ArcanaState
from threehearts_story import SetFlag, StoryState, holds


def chapters_in_order(game: Game) -> list[Chapter]:
    return sorted(game.content.of(Chapter).values(), key=lambda chapter: chapter.number)


def is_the_kingdoms(id: str) -> bool:
    return id.startswith("arcana:")


def _still_ahead(game: Game) -> list[Chapter]:
    """The uncleared chapters of the main way, less those that a mod has put behind the player's back."""
    cleared, main = game.state(ArcanaState).cleared, [one for one in chapters_in_order(game) if not one.when]
    reached = max((one.number for one in main if one.id in cleared and is_the_kingdoms(one.id)), default=0)
    return [one for one in main if one.id not in cleared and (one.number >= reached or is_the_kingdoms(one.id))]


def _uncleared_before(game: Game, chapter: Chapter) -> list[Chapter]:
    return [one for one in _still_ahead(game) if one.number < chapter.number]


def is_early(game: Game, chapter: Chapter) -> bool:
    """A door has led here before the kingdom's story has, so a win must not move that story on."""
    return any(is_the_kingdoms(one.id) for one in _uncleared_before(game, chapter))


def _is_reached(game: Game, chapter: Chapter) -> bool:
    """No mod's chapter shuts one that was cleared, or the kingdom's secret one."""
    earned = chapter.id in game.state(ArcanaState).cleared or (chapter.when and is_the_kingdoms(chapter.id))
    return not (is_early(game, chapter) if earned else _uncleared_before(game, chapter))


def open_chapters(game: Game) -> list[Chapter]:
    return [one for one in chapters_in_order(game) if holds(game, one.when) and _is_reached(game, one)]


def chapter_ahead(game: Game) -> Chapter | None:
    """The next on the main way, or else any other that is open and new."""
    cleared, ahead = game.state(ArcanaState).cleared, {one.id for one in _still_ahead(game)}
    new = (one for one in open_chapters(game) if one.id not in cleared)
    return min(new, key=lambda one: not (one.when or one.id in ahead), default=None)


def current_chapter(game: Game) -> int:
    """How far the story has come, which is the same with a mod's chapter in the way as without it."""
    reached = (
        one.tier
        for one in chapters_in_order(game)
        if not one.when and (not is_early(game, one) if is_the_kingdoms(one.id) else _is_reached(game, one))
    )
    return max((1, *reached))


def _not_yet_told(game: Game, chapter: Chapter) -> list[Chapter]:
    """The kingdom's other uncleared chapters. One that extends them inherits their hearts, words and endings."""
    return [one for one in _still_ahead(game) if is_the_kingdoms(one.id) and one.id != chapter.id]


def heart_to_win(game: Game, chapter: Chapter) -> int | None:
    borrowed = not is_the_kingdoms(chapter.id) and chapter.heart in [one.heart for one in _not_yet_told(game, chapter)]
    return None if borrowed or is_early(game, chapter) else chapter.heart


def words_to_hear(game: Game, chapter: Chapter) -> list[str]:
    untold = {words for one in _not_yet_told(game, chapter) for words in (one.last_words, one.heart_words)}
    return [
        words
        for words in (chapter.last_words, chapter.heart_words)
        if words and not (is_the_kingdoms(words) and (words in untold or is_early(game, chapter)))
    ]


def mark_cleared(game: Game, chapter: Chapter) -> None:
    state, early = game.state(ArcanaState), is_early(game, chapter)
    if early and is_the_kingdoms(chapter.id):
        return
    state.cleared = sorted({*state.cleared, chapter.id})
    untold = [] if is_the_kingdoms(chapter.id) else _not_yet_told(game, chapter)
    flags = {action.name for one in untold for action in one.on_clear if isinstance(action, SetFlag)}
    for action in chapter.on_clear:
        if not (isinstance(action, SetFlag) and is_the_kingdoms(action.name) and (early or action.name in flags)):
            game.guarded(action.run, game)


def win_heart(game: Game, number: int, *, quietly: bool = False) -> None:
    state, id = game.state(ArcanaState), tuning(game).hearts[number - 1]
    if number not in state.hearts:
        state.hearts, state.ultimate = sorted((*state.hearts, number)), None
        give_item(game, id, quietly=quietly)
    if id not in state.awakened:
        state.awakened.append(id)
        game.emit(AwakenEvent(id, "heart"))


def worth(item: Item) -> float:
    """A rough measure of a piece of equipment, for those who choose without reading."""
    stats = item.stats
    return stats.attack * 3 + stats.defense + stats.max_hp / 2 + len(item.triggers) * 4 + item.chapter


def catch_up(game: Game, chapter: Chapter) -> None:
    """A jump to a later chapter grants what a player would have by then."""
    state, skipped = game.state(ArcanaState), _uncleared_before(game, chapter)
    for earlier in skipped:
        mark_cleared(game, earlier)
        state.gold += sum(earlier.chest.gold)
        if heart := heart_to_win(game, earlier):
            win_heart(game, heart, quietly=True)
        for monster in game.content.of(Monster).values():
            for id in monster.teaches if earlier.is_home_of(monster) or monster.id == earlier.boss else ():
                teach(game, id, quietly=True)
        for room in earlier.rooms:
            for _ in range(room.offers_passive + (("memory",) in room.ways)):
                remember_by_chance(game, "arcana:memories")
    found = [item for item in items(game).values() if skipped and 0 < item.chapter < chapter.number]
    held = moveset(game).id
    for other in (one.id for one in weapon_classes(game) if one.id != held):
        if best := max((item for item in found if is_of_class(game, item, other)), key=worth, default=None):
            state.bag.setdefault(best.id, 1)
    found = [item for item in found if suits(game, item, held)]
    for category in (*EQUIPMENT, "consumables"):
        if best := max((item for item in found if item.category == category), key=_usefulness, default=None):
            give_item(game, best.id, 1 if best.is_equipment else 2, quietly=True)
            if best.is_equipment and state.equipped.get(category) != best.id:
                equip(game, best.id, quietly=True)


def _usefulness(item: Item) -> float:
    return worth(item) if item.is_equipment else healing_of(item)


def begin_again(game: Game) -> None:
    """Equipment, skills and secrets stay. The hearts go back to their bosses, who speak again."""
    state, heard = game.state(ArcanaState), game.state(StoryState).heard
    for id in tuning(game).hearts:
        take_item(game, id)
    state.cycle += 1
    state.may_begin_again, state.cleared, state.hearts, state.gauge = False, [], [], 0
    forget_all(game)
    for chapter in chapters_in_order(game):
        phases = game.content.of(Monster)[chapter.boss].phases
        for dialogue in (chapter.last_words, chapter.heart_words, *(phase.dialogue for phase in phases)):
            heard.pop(dialogue or "", None)
