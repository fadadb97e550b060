"""Finds what is wrong with a draft without running it."""

import ast
import builtins
import dis
import symtable
from collections.abc import Iterator
from types import CodeType

from .attributes import exported_by, unknown_attributes
from .host import Json
from .versions import too_new

IMPLICIT = {
    *"__file__ __path__ __builtins__ __cached__ __annotations__ __module__ __qualname__".split(),
    *"__conditional_annotations__ WindowsError reveal_type".split(),
    *dir(builtins),
}
LOADS = {"LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"}


def find_problems(request: Json) -> Json:
    text, minor = request["text"], request.get("minor")
    lines = range(request["start"] + 1, request["end"] + 1)
    try:
        tree = ast.parse(text)
        code = compile(tree, "<draft>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        problem = {"kind": "syntax", "message": message, "line": (getattr(error, "lineno", 0) or lines.start) - 1}
        return {"status": "inspected", "problems": [problem], "skipped": []}

    in_draft = [node for node in nodes_near(tree, lines) if getattr(node, "lineno", 0) in lines]
    problems = list(too_new(text, tree, in_draft, lines, minor)) if minor else []
    known = IMPLICIT | set(request["globals"]) | bound_globals(text)
    skipped = []
    for node in ast.walk(ast.Module([node for node in tree.body if not hasattr(node, "decorator_list")], [])):
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            names = exported_by("." * node.level + (node.module or ""), request)
            known |= names or set()
            if names is None:
                skipped.append(f"Names were not checked, because the file imports * from {node.module or '.'}.")
    if not skipped:
        problems += unknown_names(code, known, lines)
    problems += unknown_attributes(tree, in_draft, request)
    return {"status": "inspected", "problems": problems, "skipped": skipped}


def nodes_near(node: ast.AST, lines: range) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt) or child.end_lineno >= lines.start and child.lineno < lines.stop:
            yield from nodes_near(child, lines)


def bound_globals(text: str) -> set[str]:
    symbols = symtable.symtable(text, "<draft>", "exec").get_symbols()
    return {one.get_name() for one in symbols if one.is_assigned() or one.is_imported() or one.is_declared_global()}


def unknown_names(code: CodeType, known: set[str], lines: range, of_class: frozenset[str] = frozenset()) -> Iterator[Json]:
    own: frozenset[str] = frozenset()
    if any(line in lines for _, _, line in code.co_lines()) or code.co_name == "<module>":
        instructions = list(dis.get_instructions(code))
        own = frozenset(one.argval for one in instructions if one.opname == "STORE_NAME")
        for one in instructions:
            visible = () if one.opname == "LOAD_GLOBAL" else own | of_class
            if one.opname in LOADS and one.positions.lineno in lines and one.argval not in known and one.argval not in visible:
                message = f"NameError: name '{one.argval}' is not defined"
                yield {"kind": "unknown-name", "message": message, "line": one.positions.lineno - 1, "symbol": one.argval}
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and inner.co_firstlineno < lines.stop:
            yield from unknown_names(inner, known, lines, own | of_class)
