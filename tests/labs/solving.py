"""Work through a lab as a student does: cell by cell, in one namespace."""

import ast
import io
import linecache
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

import jupytext

from widgets.labkit import Step
from workbook.cells import exercise_of

FOLDER = Path(__file__).parents[2] / "lectures"


def code_cells(lab):
    script = (FOLDER / lab.notebook).with_suffix(".py")
    return [cell for cell in jupytext.read(script).cells if cell.cell_type == "code"]


def steps_of(lab):
    return {k.split("/")[-1]: step for k, step in lab.exercises().items() if isinstance(step, Step)}


def run(source, namespace):
    """Run one cell, and give the value of its last line."""
    name = f"<cell {len(linecache.cache)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    body = ast.parse(source).body
    last = (
        body.pop().value
        if isinstance(body[-1], ast.Expr)
        else ast.Constant(None, lineno=1, col_offset=0)
    )
    exec(compile(ast.Module(body, []), name, "exec"), namespace)
    return eval(compile(ast.Expression(last), name, "eval"), namespace)


def solved(lab, **own):
    """Paste each shown solution, or the source given for that step, and run the other cells.

    Gives the namespace, the value of each cell that is not a step, and all that was printed.
    """
    import_module(f"widgets.labs.{lab.topic}")
    namespace, values, steps = {"__name__": "__main__"}, [], steps_of(lab)
    with redirect_stdout(io.StringIO()) as printed:
        for cell in code_cells(lab):
            if (name := exercise_of(cell)) in steps:
                run(own.get(name, steps[name].key.working.text), namespace)
            elif name is None:
                values.append(run(cell.source, namespace))
    return namespace, values, printed.getvalue()
