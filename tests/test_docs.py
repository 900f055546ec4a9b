import json
import re

from arena import Arena, striker
from support import CHAPTER, ROOT, write_mod


def test_the_first_mod_works_as_written(cli, mods):
    page = (ROOT / "docs/first-mod.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(?:toml|json|px|python)\n(.*?)```", page, re.DOTALL)
    names = ("mod.toml", "data/monsters.json", "sprites/frost.px", "data/look.json", "plugin.py")
    folder = write_mod(mods, "frost", files=dict(zip(names, blocks, strict=True)))
    assert cli("mod", "check", folder, "--json").json == []
    assert cli("sim", "--bot", "arcana:story", "--scene", CHAPTER, "--mods", mods, "--profile", "p").status == 0
    assert cli("profile", "show", "p", "--json").json["frost"]["kills"] > 0


def test_the_pattern_and_the_passive_in_the_docs_work(mods):
    def block(page, language, word):
        blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
        return next(found for found in blocks if word in found)

    passive = json.loads(block("content.md", "json", "cold_hands"))
    arena = Arena(mods, striker("cross_fire"), code=block("hooks.md", "python", "CrossFire"), skills=[passive])
    arena.place("lab:striker", dx=60)
    assert len(arena.step(10).state.run.blows) == 4
    assert arena.game.content["skills"]["lab:cold_hands"].stats.defense == 5


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))]
    assert [link for page, link in links if not (page.parent / link).exists()] == []
