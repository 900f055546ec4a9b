"""Talking and giving, and what any act of care brings."""

from collections.abc import Sequence

from threehearts import Game, ticks
from threehearts_edengo.kinds.goods import Good
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import bag, visits
from threehearts_edengo.rules.bonds import bond_with, deepen, points_for, wants_to_talk
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.rules.light import give_light
from threehearts_edengo.rules.lion_companions import let_speak
from threehearts_edengo.rules.making import visiting
from threehearts_edengo.rules.waking import body_of, position_of
from threehearts_edengo.state import Care, garden
from threehearts_story import Dialogue, StoryState, Topic, holds, next_topic, talk
from threehearts_world import on_screen

_REMARK_SECONDS = (16, 32)


def care_for(game: Game, id: str, care: Care) -> None:
    bond, rules = bond_with(game, id), tuning(game).bonds
    if bond is None or (care == "talk" and not wants_to_talk(game, bond)):
        return
    if care == "talk":
        bond.talked_at = garden(game).clock
    bond.cares[care] = bond.cares.get(care, 0) + 1
    deepen(game, id, points_for(game, care), shown=True)
    bag.note_deed(game, care)
    x, y = position_of(game, id)
    sparkle(game, "edengo:cared", x, y - 18)
    give_light(game, rules.light, x, y, rules.mam)


def topics_of(game: Game, person: Person) -> Sequence[Topic]:
    own = (*visits.topics_at_post(game, person.id), *person.topics) if person.id in garden(game).companions else ()
    return (*visits.invitations(game, person.id), *here(game).topics.get(person.id, ()), *own)


def talk_with(game: Game, id: str) -> None:
    garden(game).subject = id
    if lion := game.content.of(Lion).get(id):
        let_speak(game, lion)
    elif dialogue := next_topic(game, topics_of(game, game.content.of(Person)[id])):
        talk(game, dialogue, dims=False)
    care_for(game, id, "talk")


def giftable(game: Game, id: str) -> list[Good]:
    """What the bag holds that they can be given. A plain material is a gift once, for one who has a word for it."""
    person, heard = game.content.of(Person).get(id), game.state(StoryState).heard
    answers = [one for one in (person.gifts if person else ()) if one.dialogue not in heard]
    loved = {tuning(game).beds.flower, *(one.good for one in answers if holds(game, one.when))}
    held = (good for good in game.content.of(Good).values() if bag.count_good(game, good.id))
    return [good for good in held if good.sort != "material" or good.id in loved]


def give(game: Game, id: str, good: str) -> None:
    if not bag.pay(game, bag.one(good)):
        return
    if lion := game.content.of(Lion).get(id):
        let_speak(game, lion)
    else:
        person = game.content.of(Person)[id]
        own = (gift.dialogue for gift in person.gifts if gift.good == good and holds(game, gift.when))
        talk(game, next(own, person.thanks), dims=False)
    care_for(game, id, "gift")


def let_someone_remark(game: Game) -> None:
    state = garden(game)
    if state.clock < state.next_remark or state.bubbles:
        return
    chance = game.random("edengo:remarks")
    state.next_remark = state.clock + round(ticks(chance.uniform(*_REMARK_SECONDS)))
    people, dialogues = game.content.of(Person), game.content.of(Dialogue)

    def can_be_seen(topic: Topic) -> bool:
        bodies = [body_of(game, line.speaker or "") for line in dialogues[topic.dialogue].lines]
        return all(body and on_screen(game, body.x, body.y) for body in bodies)

    own = [topic for id in state.companions if id in people for topic in people[id].remarks]
    chance.shuffle(own)
    if dialogue := next_topic(game, filter(can_be_seen, (*visiting.remarks(game), *here(game).remarks, *own))):
        murmur(game, dialogue, idle=True)
