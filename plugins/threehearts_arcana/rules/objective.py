"""What the player is meant to do next, in a few words and in a sentence."""

from threehearts import Game
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.rules.bag import in_a_chapter
from threehearts_arcana.rules.progress import chapter_ahead
from threehearts_arcana.rules.rooms import current_room
from threehearts_arcana.state import ArcanaState


def current_aim(game: Game) -> tuple[str, str] | None:
    state = game.state(ArcanaState)
    run = state.run
    if not in_a_chapter(game):
        ahead = chapter_ahead(game)
        if ahead is None or not state.runs:
            return None
        whole = ahead.number == ahead.tier
        label = game.text("arcana.aim.chapter" if whole else "arcana.aim.named", number=ahead.tier, chapter=ahead.name)
        return label, game.text("arcana.aim.chapter.about", chapter=ahead.name)
    chapter = chapter_of(game)
    step: str = run.stage
    if step in ("approach", "fight") and current_room(game, run).type == "boss":
        step = "boss"
    about = game.text(f"arcana.aim.{step}.about", chapter=chapter.name)
    return game.text(f"arcana.aim.{step}", room=run.room + 1, rooms=len(chapter.rooms)), about
