"""Finds invented attributes of `self` and of imported modules. Where it cannot be sure, it says nothing."""

import ast
import importlib
import re
from collections.abc import Iterator
from importlib.util import resolve_name

from .host import Found, Json, cached, find_module
from .modules import bound_names

#: Modules of the standard library that hold the same names on every platform.
PORTABLE = set(
    """abc array base64 binascii bisect calendar cmath collections collections.abc contextlib copy csv dataclasses
    datetime decimal difflib enum fnmatch fractions functools glob graphlib heapq html inspect io ipaddress itertools
    json logging math numbers operator os.path pathlib pprint queue random re secrets shlex statistics string struct
    textwrap types typing unicodedata urllib.parse uuid""".split()
)
DYNAMIC = re.compile(r"__getattr__|__getattribute__|setattr\(|__dict__|globals\(\)|vars\(|import \*|sys\.modules|exec\(")
#: Bases and decorators that add no attribute of their own.
PLAIN = {"object", "ABC", "Generic", "Protocol", "dataclass", "total_ordering", "final"}

#: The module that a local name stands for, and the member of it, if any.
Imports = dict[str, tuple[str, str | None]]


def locate(name: str) -> Found | None:
    found: Found | None = {"folder": ""}
    for part in name.split("."):
        found = find_module(part, found["folder"]) if found and "folder" in found else None
    return found


def absolute(name: str, module: str, path: str) -> str:
    try:
        return resolve_name(name, module if path.endswith("__init__.py") else module.rpartition(".")[0])
    except ImportError:
        return ""


def exported_by(name: str, request: Json) -> set[str] | None:
    """None when the module is not here, or makes its names as it runs."""
    name = absolute(name, request["module"], request["path"])
    if name in PORTABLE:
        return set(dir(importlib.import_module(name)))
    found = name and locate(name)
    if not found or not found["text"] or DYNAMIC.search(found["text"]):
        return None
    text = found["text"]
    try:
        names = cached(f"names {text}", lambda: set(bound_names(ast.parse(text))))
    except SyntaxError:
        return None
    return names | {word for line in re.findall(r"\bglobal (.*)", text) for word in re.findall(r"\w+", line)}


def is_missing(module: str, member: str, request: Json) -> bool:
    names = exported_by(module, request)
    if names is None or member in names or member.startswith("_") or member == "*":
        return False
    return f"{module}.{member}" not in PORTABLE and not locate(f"{absolute(module, request['module'], request['path'])}.{member}")


def imports_in(nodes: list[ast.AST]) -> Imports:
    imports: Imports = {}
    for node in nodes:
        for one in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            local = one.asname or one.name.partition(".")[0]
            if isinstance(node, ast.ImportFrom):
                imports[local] = ("." * node.level + (node.module or ""), one.name)
            else:
                imports[local] = (one.name if one.asname else local, None)
    return imports


def dotted(node: ast.expr, imports: Imports) -> str | None:
    """The full name of what an expression such as `path.join` or `np.linalg` stands for."""
    if isinstance(node, ast.Attribute):
        owner = dotted(node.value, imports)
        return owner and f"{owner}.{node.attr}"
    if isinstance(node, ast.Name) and node.id in imports:
        module, member = imports[node.id]
        return module if member is None else f"{module}{'' if module.endswith('.') else '.'}{member}"
    return None


def members_of(owner: ast.ClassDef, tree: ast.Module, module: str, path: str, depth: int = 0) -> set[str] | None:
    nodes = list(ast.walk(owner))
    names = {name for node in owner.body for name in bound_names(node)}
    names |= {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)}
    # Slots, and names given to setattr.
    names |= {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    words = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes} | names
    if depth > 10 or owner.keywords or words & {"__getattr__", "__getattribute__", "setattr", "__setattr__", "__dict__", "vars"}:
        return None
    for base in [*owner.bases, *owner.decorator_list]:
        name = re.match(r"[\w.]*", ast.unparse(base))[0]
        if name.rpartition(".")[2] not in PLAIN:
            inherited = members_of_base(name, tree, module, path, depth + 1)
            if inherited is None:
                return None
            names |= inherited
    return names


def members_of_base(name: str, tree: ast.Module, module: str, path: str, depth: int) -> set[str] | None:
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.name == name:
            return members_of(node, tree, module, path, depth)
    source, member = imports_in(tree.body).get(name, ("", None))
    source = absolute(source, module, path)
    found = member and source and depth <= 10 and locate(source)
    try:
        return members_of_base(member, ast.parse(found["text"]), source, found["path"], depth + 1) if found else None
    except SyntaxError:
        return None


def unknown_attributes(tree: ast.Module, in_draft: list[ast.AST], request: Json) -> Iterator[Json]:
    def problem(node: ast.AST, message: str, symbol: str, attribute: str) -> Json:
        return {"kind": "unknown-name", "message": message, "line": node.lineno - 1, "symbol": symbol, "attribute": attribute}

    for node in [*tree.body, *in_draft]:
        for module, member in imports_in([node]).values():
            if member and is_missing(module, member, request):
                yield problem(node, f"ImportError: cannot import name '{member}' from '{module}'", member, member)

    shadowed = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    shadowed |= {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    imports = {name: one for name, one in imports_in([*tree.body, *in_draft]).items() if name not in shadowed}
    reads = [node for node in in_draft if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)]
    for node in reads:
        module = dotted(node.value, imports)
        if module and is_missing(module, node.attr, request):
            message = f"AttributeError: module '{module}' has no attribute '{node.attr}'"
            yield problem(node, message, ast.unparse(node.value), node.attr)

    of_self = [node for node in reads if getattr(node.value, "id", "") == "self" and not node.attr.startswith("__")]
    for owner in tree.body:
        inside = [node for node in of_self if owner.lineno <= node.lineno <= owner.end_lineno]
        if not inside or not isinstance(owner, ast.ClassDef) or "Mixin" in owner.name:
            continue
        members = members_of(owner, tree, request["module"], request["path"])
        nested = [node for node in ast.walk(owner) if isinstance(node, ast.ClassDef) and node is not owner]
        for node in inside if members is not None else ():
            if node.attr not in members and not any(one.lineno <= node.lineno <= one.end_lineno for one in nested):
                message = f"AttributeError: '{owner.name}' object has no attribute '{node.attr}'"
                yield problem(node, message, owner.name, node.attr)
