"""Asks mypy what each `a.b` in a plugin refers to, and finds those that are private to another package."""

import re

from mypy import build, nodes, types
from mypy.modulefinder import BuildSource
from mypy.options import Options
from mypy.server.subexpr import get_subexpressions

import api_pages
from support import ROOT

_DATA = "threehearts.content.schema.Data"


def _source(file):
    if file.is_relative_to(ROOT / "plugins"):
        name = ".".join(file.relative_to(ROOT / "plugins").with_suffix("").parts).removesuffix(".__init__")
        return BuildSource(str(file), name)
    # Example mods have no annotations, so the usual arguments are given theirs, without moving a line.
    text = file.read_text(encoding="utf-8")
    for name in ("game", "frame"):
        text = re.sub(rf"(def \w+\([^)]*?\b{name})(?=[,)])", rf"\1: '_{name.title()}'", text)
    text += "\nfrom threehearts import Frame as _Frame, Game as _Game\n"
    return BuildSource(str(file), f"{file.parent.name}.{file.stem}", text)


def _classes(kind):
    kind = types.get_proper_type(kind)
    if isinstance(kind, types.UnionType):
        return [found for one in kind.items for found in _classes(one)]
    if isinstance(kind, types.FunctionLike) and kind.is_type_obj():
        return [kind.type_object()]
    kind = kind.partial_fallback if isinstance(kind, types.TupleType) else kind
    return [kind.type] if isinstance(kind, types.Instance) else []


def _is_public(info, name, public):
    owners = [base for base in info.mro if name in base.names]
    is_field_of_content = info.has_base(_DATA) and isinstance(owners[0].names[name].node, nodes.Var)
    in_a_public_tuple = info.is_named_tuple and tuple(info.fullname.rsplit(".", 1)) in public
    return is_field_of_content or in_a_public_tuple or any((base.fullname, name) in public for base in owners)


def private_members_used(files):
    options = Options()
    options.preserve_asts = options.export_types = options.check_untyped_defs = True
    options.incremental, options.mypy_path = False, [str(ROOT / folder) for folder in ("core", "plugins", "mods")]
    sources = [_source(file) for file in files if "tests" not in file.parts[-3:]]
    result = build.build(sources, options)
    public = {
        (source.path, member)
        for module in api_pages.MODULES
        for _, _, source in api_pages.exports(module)
        for member in api_pages.public_members(source)
    }
    found = set()
    for source in sources:
        for node in get_subexpressions(result.files[source.module]):
            for info in _classes(result.types.get(node.expr)) if isinstance(node, nodes.MemberExpr) else ():
                owner = info.get_containing_type_info(node.name)
                package = owner.module_name.partition(".")[0] if owner and not node.name.startswith("_") else ""
                is_anothers = package.startswith("threehearts") and package != source.module.partition(".")[0]
                if is_anothers and not _is_public(info, node.name, public):
                    place = "/".join(source.path.replace("\\", "/").split("/")[-2:])
                    found.add(f"{place}:{node.line}: {owner.name}.{node.name}")
    return sorted(found)
