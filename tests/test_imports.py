"""Imports run one way: workbook and lectures → widgets → mlcore → numpy."""

import ast
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Libraries that one module may load when it is asked for what they do.
OPTIONAL = {"sklearn", "python_calamine", "scipy"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def packages(path):
    return {name.split(".")[0] for name in imports(path)} - sys.stdlib_module_names


def test_mlcore_needs_only_numpy():
    for path in (ROOT / "mlcore").rglob("*.py"):
        assert packages(path) <= {"mlcore", "numpy", *OPTIONAL}, path
        assert not [name for name in imports(path) if "sklearn_adapter" in name], path


def test_widgets_keep_to_their_layer_and_to_the_one_host():
    for path in (ROOT / "widgets").rglob("*.py"):
        assert not packages(path) & {"workbook", "tests", "sklearn", "scipy", "pandas"}, path
        assert not [name for name in imports(path) if "pyplot" in name or "interact" in name], path
