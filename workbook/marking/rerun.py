"""Run one handed-in notebook, in a process of its own, and judge its answers.

A call to `check` only says where an answer is. The verdict comes from our own key.
"""

import ast
import os
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from widgets.course import Lab, Lecture
from widgets.quiz.feedback import box
from widgets.text import plain

HAND_IN = "__hand_in__"


class _Shell(InteractiveShell):
    """It draws nothing, so `%matplotlib inline` has nothing to do."""

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, None]:
        return None, None


class _Checks(ast.NodeTransformer):
    """Turns `anything.name.check(answer)` into handing in that answer."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node.func:
            case ast.Attribute(ast.Attribute(attr=name), "check") if name in self.names:
                answers = [*node.args, *(keyword.value for keyword in node.keywords)][:1]
                return ast.Call(ast.Name(HAND_IN, ast.Load()), [ast.Constant(name), *answers], [])
        return node


def rerun(unit: Lecture | Lab, sources: Sequence[str], scratch: str, pipe: Connection) -> None:
    """Send ("cell", n) before each cell, then any ("answer", …) or ("error", …), and "end"."""
    os.chdir(scratch)
    os.environ.update(MPLBACKEND="agg", IPYTHONDIR=os.path.join(scratch, ".ipython"))
    with open(os.devnull, "w") as nowhere:
        for stream in (1, 2):
            os.dup2(nowhere.fileno(), stream)
    judges: dict[str, Callable[[Any], Any]] = {
        item.rpartition("/")[2]: exercise.key.judge for item, exercise in unit.exercises().items()
    }

    def hand_in(name: str, answer: Any = ...) -> None:
        verdict = judges[name](answer)
        is_ours = str(getattr(answer, "__module__", "")).startswith(("widgets.", "mlcore."))
        if callable(answer) and is_ours:
            pipe.send(("answer", name, "borrowed", "<p>This is the workbook's own function.</p>"))
        else:
            written = answer.strip()[:5000] if verdict.status == "unmarked" else ""
            pipe.send(("answer", name, verdict.status, box(verdict, plain(written)).html))

    quiet = Config(HistoryManager={"enabled": False})
    shell = _Shell.instance(config=quiet, ast_node_interactivity="none")
    shell.ast_transformers.append(_Checks(list(judges)))
    for n, source in enumerate(sources):
        pipe.send(("cell", n))
        shell.user_ns[HAND_IN] = hand_in
        result = shell.run_cell(source, store_history=True)
        if error := result.error_before_exec or result.error_in_exec:
            pipe.send(("error", f"{type(error).__name__}: {error}"[:300]))
    pipe.send(("end",))
