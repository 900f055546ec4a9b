import re

from support import CHAPTER, ROOT, write_mod


def test_the_first_mod_works_as_written(cli, mods):
    page = (ROOT / "docs/first-mod.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(?:toml|json|px|python)\n(.*?)```", page, re.DOTALL)
    names = ("mod.toml", "data/monsters.json", "sprites/frost.px", "data/look.json", "plugin.py")
    folder = write_mod(mods, "frost", files=dict(zip(names, blocks, strict=True)))
    assert cli("mod", "check", folder, "--json").json == []
    assert cli("sim", "--bot", "arcana:story", "--scene", CHAPTER, "--mods", mods, "--profile", "p").status == 0
    assert cli("profile", "show", "p", "--json").json["frost"]["kills"] > 0


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))]
    assert [link for page, link in links if not (page.parent / link).exists()] == []
