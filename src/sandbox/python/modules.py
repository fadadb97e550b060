"""Loads the user's modules one statement at a time. One that fails costs only the names that it makes."""

import __future__

import ast
import sys
import zipimport
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

from .host import Json, cached, find_module, off_the_clock
from .lacks import Lack, State, note

#: Its code, and the names that it binds or changes.
Statement = tuple[CodeType, list[str]]
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
BRIDGES = ("js", "pyodide", "pyodide_js", "_pyodide", "_pyodide_core", "_redraft", "_redraft_host")


class NeedsWhole(BaseException):
    """The target's module is about to be imported, and only a part of it is here."""


class Target:
    request: Json = {"path": None, "module": "", "whole": True}
    #: Where each chunk's file name starts in the real file.
    offsets: dict[str, int] = {}
    errors: dict[str, BaseException] = {}


def bound_names(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name
        case ast.alias():
            yield node.asname or node.name.partition(".")[0]
        case ast.Name(ctx=ast.Store()):
            yield node.id
        case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
            yield name
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="update" | "extend" | "append"))):
            yield name
        case _:
            for child in ast.iter_child_nodes(node):
                yield from bound_names(child)


def one_name_each(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (node.__replace__(names=[name]) for name in node.names)
        else:
            yield node


def statements_of(text: str, file: str, postponed: bool) -> list[Statement]:
    flags = __future__.annotations.compiler_flag if postponed else 0

    def build() -> list[Statement]:
        return [
            (compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True), list(bound_names(node)))
            for node in one_name_each(ast.parse(text, file).body)
        ]

    State.user_files.add(file)
    return cached(f"{file} {flags} {text}", build)


def run(statements: list[Statement], module: ModuleType, is_target: bool) -> None:
    missing = State.missing.setdefault(module.__name__, {})
    outer = State.lacked
    for code, names in statements:
        if State.lacked:
            note(None)
        try:
            exec(code, vars(module))
            # Another module that does without an import is made to.
            reason = State.lacked if is_target else None
        except (Exception, Lack, SystemExit) as error:
            reason = State.lacked or f"{module.__name__} does not load in the sandbox ({type(error).__name__}: {error})"
            if is_target and not State.lacked:
                Target.errors.update(dict.fromkeys(names, error))
        for name in names if reason else ():
            vars(module).pop(name, None)
            missing[name] = reason
    State.lacked = None
    note(outer)


def is_postponed(text: str) -> bool:
    return "from __future__ import" in text and "annotations" in text.partition("from __future__ import")[2][:100]


def run_target(module: ModuleType) -> None:
    chunks = Target.request["chunks"]
    postponed = any(is_postponed(chunk["text"]) for chunk in chunks)
    statements: list[Statement] = []
    for chunk in chunks:
        # Named for its text, not its place, so that it stays cached when the draft above it grows.
        file = f"<target {hash(chunk['text'])}>"
        Target.offsets[file] = chunk["line"]
        statements += statements_of(chunk["text"], file, postponed)
    run(statements, module, is_target=True)


class Importer:
    """Finds and loads read-only copies of the project's modules and its pure dependencies."""

    def find_spec(self, name: str, folders: Sequence[str] | None, _module: object = None) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if top in BRIDGES or top in sys.stdlib_module_names:
            return None
        if not Target.request["whole"] and top == Target.request["module"].partition(".")[0]:
            raise NeedsWhole
        with off_the_clock():
            found = find_module(name.rpartition(".")[2], next(iter(folders or ()), ""))
        if not found:
            return None
        spec = ModuleSpec(name, self, origin=found["path"], loader_state=found["text"])
        spec.has_location = True
        spec.submodule_search_locations = [found["folder"]] if "folder" in found else None
        return spec

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path, text = module.__spec__.origin, module.__spec__.loader_state
        module.__spec__.loader_state = None
        if path == Target.request["path"]:
            if not Target.request["whole"]:
                raise NeedsWhole
            return run_target(module)
        with off_the_clock():
            try:
                statements = statements_of(text, path, is_postponed(text))
            except SyntaxError as error:
                raise ImportError(f"{module.__name__} does not compile: {error}") from None
            run(statements, module, is_target=False)


def install() -> None:
    for name in [name for name in sys.modules if name.partition(".")[0] in BRIDGES]:
        del sys.modules[name]
    sys.path[:] = [entry for entry in sys.path if entry.endswith(".zip")]
    standard = [finder for finder in sys.meta_path if isinstance(finder, type) and finder.__module__.startswith("_frozen")]
    sys.meta_path[:] = [Importer(), *standard]
    compile_source = zipimport._compile_source

    def compile_once(path: str, *arguments: object) -> CodeType:
        with off_the_clock():
            return cached(path, lambda: compile_source(path, *arguments))

    zipimport._compile_source = compile_once
