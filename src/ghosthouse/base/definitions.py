"""Finding which functions and classes a Python file would have, without running it."""

import ast
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from os.path import isfile
from pathlib import Path

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.user_code import MAX_FILE_BYTES

_MAY_BE_CALLABLE = (
    ast.Attribute, ast.BoolOp, ast.Call, ast.IfExp, ast.Lambda, ast.Name, ast.Subscript,
)  # fmt: skip
_NAME_IN_BROKEN_CODE = re.compile(
    r"(?:^|\r)(?:(?:async +)?def +|class +|from .* import +|(?=\w+ *= *[A-Za-z_]))(\w+)",
    re.MULTILINE,
)


def callable_names(path: Path) -> set[str]:
    """List the names that a file defines or imports, but for those that are plainly data."""
    return _Reader(path.parent).names_in(path)


class _Reader:
    """Reads a file, and the modules from which it imports `*`."""

    def __init__(self, folder: Path) -> None:
        self._roots = [folder, *map(Path, sys.path)]
        self._seen: set[Path] = set()

    def names_in(self, path: Path, *, only_exported: bool = False) -> set[str]:
        self._seen.add(path.resolve())
        text = _source_of(path)
        try:
            with warnings.catch_warnings(action="ignore"):
                statements = list(_run_on_import(ast.parse(text).body))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            # A bot with a mistake is entered all the same, so that the report shows the mistake.
            return set(_NAME_IN_BROKEN_CODE.findall(text))
        names = {name for statement in statements for name in self._bound_by(statement, path)}
        return _exported(names, statements) if only_exported else names

    def _bound_by(self, statement: ast.AST, path: Path) -> Iterable[str]:
        match statement:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return [statement.name]
            case ast.ImportFrom(module) if (module or "").partition(".")[0] == "ghosthouse":
                return []
            case ast.ImportFrom(names=[ast.alias("*")]):
                source = self._file_of(statement, path)
                is_new = source and source.resolve() not in self._seen
                return self.names_in(source, only_exported=True) if source and is_new else []
            case ast.ImportFrom():
                names = [alias.asname or alias.name for alias in statement.names]
            case ast.Assign(targets, value):
                names = [name for target in targets for name in _assigned(target, value)]
            case ast.AnnAssign(target, _, ast.expr() as value):
                names = list(_assigned(target, value))
            case _:
                return []
        return [name for name in names if not name.isupper()]  # GHOSTS is a constant.

    def _file_of(self, statement: ast.ImportFrom, importer: Path) -> Path | None:
        roots = self._roots
        if statement.level:
            roots = list(importer.resolve().parents)[statement.level - 1 : statement.level]
        stems = (root.joinpath(*(statement.module or "").split(".")) for root in roots)
        files = (file for stem in stems for file in (stem / "__init__.py", Path(f"{stem}.py")))
        return next(filter(isfile, files), None)


def _source_of(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return stream.read(MAX_FILE_BYTES).decode("utf-8-sig", errors="replace")
    except OSError as error:
        raise GhosthouseError(f"Can't read {path}: {error.strerror}.") from None


def _run_on_import(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Yield a module's own statements, with those under its `if`, `try` and `with`."""
    for node in nodes:
        match node:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()])):
                yield from _run_on_import(node.orelse)
            case ast.If() | ast.Try() | ast.ExceptHandler() | ast.With():
                yield from _run_on_import(ast.iter_child_nodes(node))
            case _:
                yield node


def _assigned(target: ast.expr, value: ast.expr) -> Iterator[str]:
    """Yield the names that an assignment may give a function or a class to."""
    if isinstance(target, ast.Tuple):
        values = value.elts if isinstance(value, ast.Tuple) else [value] * len(target.elts)
        for part, its_value in zip(target.elts, values, strict=False):
            yield from _assigned(part, its_value)
    elif isinstance(target, ast.Name) and isinstance(value, _MAY_BE_CALLABLE):
        yield target.id


def _exported(names: set[str], statements: list[ast.AST]) -> set[str]:
    """Keep the names that `import *` takes, if `__all__` plainly lists them."""
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name("__all__")], value):
                with suppress(ValueError, TypeError):
                    return names.intersection(ast.literal_eval(value))
    return names
