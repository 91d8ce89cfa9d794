"""Imports run one way: workbook and lectures → widgets → mlcore → numpy."""

import ast
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Libraries that one module may load when it is asked for what they do.
OPTIONAL = {"sklearn", "python_calamine", "scipy"}


def imports(path):
    """Every import in the file, those inside functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def circle(root, package):
    """Modules that import one another in a circle, or [] if there are none.

    `from a import b` needs the module a.b if there is one, and otherwise the module a.
    """
    modules = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (root / package).rglob("*.py")
    }
    needs = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports(path)}
        for module, path in modules.items()
    }
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def packages(path):
    return {name.split(".")[0] for name in imports(path)} - sys.stdlib_module_names


@pytest.mark.parametrize("package", ["mlcore", "widgets", "workbook"])
def test_there_is_no_import_circle(package):
    assert circle(ROOT, package) == []


def test_a_circle_is_found_behind_a_local_import(tmp_path):
    (tmp_path / "p" / "q").mkdir(parents=True)
    (tmp_path / "p" / "a.py").write_text("from p.q import b")
    (tmp_path / "p" / "q" / "b.py").write_text("def f():\n    from p.a import x")
    assert set(circle(tmp_path, "p")) == {"p.a", "p.q.b"}


def test_importing_mlcore_loads_no_library_but_numpy():
    code = "import sys; old = set(sys.modules); import mlcore; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    libraries = {name.split(".")[0] for name in loaded} - sys.stdlib_module_names
    assert {name for name in libraries if not name.startswith("_")} - {"cython_runtime"} == {
        "mlcore",
        "numpy",
    }


def test_mlcore_needs_only_numpy():
    for path in (ROOT / "mlcore").rglob("*.py"):
        assert packages(path) <= {"mlcore", "numpy", *OPTIONAL}, path
        assert not [name for name in imports(path) if "sklearn_adapter" in name], path


def test_widgets_keep_to_their_layer_and_to_the_one_host():
    for path in (ROOT / "widgets").rglob("*.py"):
        assert not packages(path) & {"workbook", "tests", "sklearn", "scipy", "pandas"}, path
        assert not [name for name in imports(path) if "pyplot" in name or "interact" in name], path


def test_each_file_of_mlcore_has_a_test_file_of_its_name():
    files = [path.relative_to(ROOT) for path in (ROOT / "mlcore").rglob("[a-z]*.py")]
    tests = [ROOT / "tests" / path.with_name(f"test_{path.name}") for path in files]
    assert [test for test in tests if not test.exists()] == []
