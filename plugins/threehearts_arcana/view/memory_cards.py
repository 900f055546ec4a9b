"""How a memory is described: on its card, in the inventory and on the HUD."""

from functools import partial

from threehearts import Frame, Game, Layer
from threehearts_arcana.kinds.families import Family
from threehearts_arcana.kinds.skills import Figure, Skill, passives
from threehearts_arcana.rules.combining import build_of, families_in, is_open, lacks, partners, unheld
from threehearts_arcana.rules.loadout import hero_stats
from threehearts_arcana.rules.ranks import figures_of, has_ranks, rank_of, top_rank
from threehearts_ui import Row, theme

Paragraphs = list[tuple[str, str]]
_NUMERALS = ("I", "II", "III", "IV", "V")
_PLAIN = "#bfccdc"  # for a memory with no family
FIGURE_COLOR = "#f6e5a4"


def families_of(game: Game, memory: Skill) -> list[Family]:
    return [game.content.of(Family)[id] for id in memory.families]


def colors_of(game: Game, memory: Skill) -> tuple[str, str]:
    """For its left half and its right, which differ on a duo."""
    colors = [family.color for family in families_of(game, memory)] or [_PLAIN]
    return colors[0], colors[-1]


def numeral(rank: int) -> str:
    return _NUMERALS[rank - 1]


def rarity_of(game: Game, memory: Skill) -> str:
    return game.text("arcana.duo" if memory.is_duo else f"arcana.rarity.{memory.rarity}")


def draw_memory(game: Game, frame: Frame, memory: Skill, x: float, y: float, *, lit: bool = False) -> None:
    """Its icon in a tile of 18 by 20 whose top left is x, y, with a mark in its family's colour for each rank."""
    frame.rect(x, y, 18, 20, colors_of(game, memory)[0] if lit else theme.PANEL, 0.9)
    frame.sprite(memory.icon, x + 9, y + 16, layer=Layer.SCREEN)
    ranks, rank = top_rank(game) if has_ranks(game, memory) else 1, rank_of(game, memory.id)
    colors, width = colors_of(game, memory), 18 // ranks
    for index in range(ranks):
        for half, color in enumerate(colors if index < rank else ("#3a3a54",) * 2):
            frame.rect(x + index * width, y + 18 + half, width - 1, 1, color)


def _amount(game: Game, figure: Figure) -> str:
    if figure.is_share:
        return game.text("ui.percent", number=f"{figure.amount * 100:.0f}")
    whole = figure.amount >= 10 or figure.key == "arcana.figure.damage"
    return f"{round(figure.amount, 0 if whole else 2 if figure.amount < 1 else 1):g}"


def figure_lines(game: Game, memory: Skill, rank: int, was: int | None = None) -> list[str]:
    """Its numbers at a rank. With `was`, those that change are shown from and to."""
    attack, lines = hero_stats(game).total_attack, []
    before, after = (figures_of(game, memory, one, attack) for one in (was or rank, rank))
    for old, new in zip(before if len(before) == len(after) else after, after, strict=True):
        amount = " ▶ ".join(dict.fromkeys((_amount(game, old), _amount(game, new))))
        lines.append(game.text(new.key, amount=amount, name=new.name))
    return list(dict.fromkeys(lines))


def thread_name(game: Game, thread: str) -> str:
    record = game.content["statuses"].get(thread) or game.content["pools"].get(thread)
    return str(record.name) if record else game.text(f"arcana.thread.{thread}")


def describe(game: Game, memory: Skill) -> Paragraphs:
    """One that is held."""
    rank, build = rank_of(game, memory.id), build_of(game)
    heading = [" + ".join(family.name for family in families_of(game, memory)), rarity_of(game, memory)]
    if has_ranks(game, memory):
        heading.append(game.text("arcana.rank_of", rank=numeral(rank), top=numeral(top_rank(game))))
    found = [(" · ".join(filter(None, heading)), colors_of(game, memory)[0]), (memory.description, theme.TEXT)]
    found += [(line, FIGURE_COLOR) for line in figure_lines(game, memory, rank)]
    if names := [f"{one.name} ({thread_name(game, thread)})" for one, thread in partners(game, memory, build)]:
        found.append((game.text("arcana.combines_with", names=", ".join(names)), theme.GOOD))
    if missing := [thread_name(game, thread) for thread in lacks(game, memory, build)]:
        found.append((game.text("arcana.lacks", names=", ".join(missing)), theme.DANGER))
    return [*found, *[(memory.line, theme.MUTED)] * bool(memory.line)]


def memory_row(game: Game, memory: Skill) -> Row:
    rank = numeral(rank_of(game, memory.id)) * has_ranks(game, memory)
    stripe = colors_of(game, memory)[0]
    return Row(memory.id, memory.name, rank, memory.icon, stripe=stripe, details=partial(describe, game, memory))


def _plan(game: Game, family: Family) -> Paragraphs:
    build, found = build_of(game), [(family.plan, theme.TEXT)]
    for duo in (one for one in unheld(game) if one.is_duo and family.id in one.families):
        absent = [one.name for one in families_of(game, duo) if one.id not in families_in(build)]
        absent = absent or [thread_name(game, thread) for thread in lacks(game, duo, build)]
        key, color = ("arcana.duo_open", theme.GOOD) if is_open(game, duo, build) else ("arcana.duo_shut", theme.MUTED)
        found.append((game.text(key, name=duo.name, names=", ".join(absent)), color))
    return found


def build_rows(game: Game) -> list[Row]:
    """The memories that are held, and then each family with its plan and its duos."""
    held = passives(game)
    rows = [memory_row(game, memory) for memory in held]
    counts = {id: sum(id in memory.families for memory in held) for id in game.content.of(Family)}
    for family in sorted(game.content.of(Family).values(), key=lambda one: -counts[one.id]):
        label, count = game.text("arcana.family", name=family.name), counts[family.id]
        details = partial(_plan, game, family)
        rows.append(Row(family.id, label, f"×{count}" * bool(count), family.icon, family.color, details=details))
    return rows
