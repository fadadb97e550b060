"""Runs in Pyodide during the build. Compiling the standard library would be most of the sandbox's start."""

import importlib
import importlib.util
import marshal
import shutil
import sys
import zipfile

#: Besides what Pyodide itself starts with: what the harness imports, and what drafts often do.
COMMON = """ast asyncio bisect calendar copy csv dataclasses datetime decimal dis fractions hashlib heapq importlib.util
inspect json locale logging pathlib random shutil statistics string symtable textwrap tokenize typing urllib.parse uuid
_ast_unparse _strptime"""
#: A header that tells the importer to trust the bytecode without reading the source.
UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def precompile(output: str) -> None:
    for name in COMMON.split():
        importlib.import_module(name)
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    shutil.copy(library, output)
    with zipfile.ZipFile(library) as source, zipfile.ZipFile(output, "a", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            if f"{library}/{name}" in files:
                code = compile(source.read(name), f"{library}/{name}", "exec", dont_inherit=True)
                target.writestr(f"{name}c", UNCHECKED + marshal.dumps(code))


precompile("/tmp/library.zip")
