"""The benchmarks take too long to run here, but they must at least fit today's code."""

import ast
from importlib import import_module
from importlib.util import find_spec

import pytest

from helpers import ROOT


@pytest.mark.parametrize("path", sorted(ROOT.glob("benchmarks/*.py")), ids=lambda path: path.stem)
def test_what_a_benchmark_imports_from_the_package_exists(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("ghosthouse"):
            for name in (alias.name for alias in node.names):
                assert hasattr(import_module(node.module), name) or find_spec(
                    f"{node.module}.{name}"
                )
