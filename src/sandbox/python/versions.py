"""Finds syntax and library features that the project's Python, which may be older than the sandbox's, lacks."""

import ast
import io
import tokenize
from collections.abc import Iterator

from .attributes import dotted, imports_in
from .host import Json
from .modules import is_postponed

#: What models reach for, by the minor version that brought it. `.name` is a method of a built-in type.
ADDED = {
    9: ".removeprefix .removesuffix functools.cache math.lcm math.nextafter zoneinfo graphlib typing.Annotated",
    10: ".bit_count aiter anext itertools.pairwise typing.TypeAlias typing.ParamSpec typing.TypeGuard typing.Concatenate"
    " statistics.correlation statistics.covariance statistics.linear_regression types.NoneType",
    11: "ExceptionGroup tomllib typing.Self typing.Never typing.assert_never typing.NotRequired typing.Required"
    " typing.LiteralString enum.StrEnum datetime.UTC math.cbrt math.exp2 asyncio.TaskGroup asyncio.timeout operator.call"
    " contextlib.chdir hashlib.file_digest",
    12: "itertools.batched math.sumprod typing.override random.binomialvariate",
    13: "copy.replace math.fma typing.ReadOnly typing.TypeIs warnings.deprecated statistics.kde",
    14: "annotationlib compression uuid.uuid7 heapq.heappush_max heapq.heappop_max heapq.heapify_max functools.Placeholder",
}
SINCE = {name: minor for minor, names in ADDED.items() for name in names.split()}


def too_new(text: str, tree: ast.Module, in_draft: list[ast.AST], lines: range, minor: int) -> Iterator[Json]:
    def problem(kind: str, line: int, message: str) -> Json:
        return {"kind": kind, "message": f"{message}; this project uses Python 3.{minor}", "line": line - 1}

    try:
        ast.parse(text, feature_version=(3, minor))
    except SyntaxError as error:
        yield problem("syntax", error.lineno, f"SyntaxError: {error.msg}")
    if minor < 12 and any(isinstance(node, ast.JoinedStr) for node in in_draft):
        for line in new_f_strings(text):
            if line in lines:
                yield problem("syntax", line, "SyntaxError: an f-string's own quote or a backslash inside {} needs Python 3.12")

    imports = imports_in([*tree.body, *in_draft])
    for node in in_draft:
        for feature, since in features_of(node, imports, is_postponed(text)):
            if since > minor:
                yield problem("type", node.lineno, f"{feature} needs Python 3.{since}")


def features_of(node: ast.AST, imports: dict[str, tuple[str, str | None]], postponed: bool) -> Iterator[tuple[str, int]]:
    names = []
    match node:
        case ast.Name(id=name):
            names = [dotted(node, imports) or (name if name in ("aiter", "anext", "ExceptionGroup") else "")]
        case ast.Attribute(attr=name):
            names = [dotted(node, imports) or f".{name}"]
        case ast.Call(func=ast.Name(id="zip"), keywords=[ast.keyword(arg="strict")]):
            yield "zip(strict=...)", 10
        case ast.arg(annotation=ast.BinOp(op=ast.BitOr())) | ast.FunctionDef(returns=ast.BinOp(op=ast.BitOr())):
            if not postponed:
                yield "X | Y in an annotation", 10
    yield from ((name.lstrip("."), SINCE[name]) for name in names if name in SINCE)


def new_f_strings(text: str) -> Iterator[int]:
    open_quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type in (tokenize.STRING, tokenize.FSTRING_START) and open_quotes:
            if "\\" in token.string or any(quote in token.string for quote in open_quotes):
                yield token.start[0]
        if token.type == tokenize.FSTRING_START:
            open_quotes.append(token.string.lstrip("fFrR"))
        elif token.type == tokenize.FSTRING_END:
            open_quotes.pop()
