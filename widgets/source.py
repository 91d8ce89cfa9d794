"""Show the library's real source in a lecture."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

from IPython.display import Markdown


def source_of(thing: Any) -> str:
    return textwrap.dedent(inspect.getsource(thing)).strip()


def _import_of(name: str, thing: Any) -> str:
    if inspect.isbuiltin(thing):  # from Python 3.15, math.comb says that it is in math.integer
        return f"from {thing.__module__.partition('.')[0]} import {name}"
    if not inspect.ismodule(thing):
        return f"from {thing.__module__} import {name}"
    return f"import {name}" if name == thing.__name__ else f"import {thing.__name__} as {name}"


def ready_to_paste(function: Callable[..., Any], given: str | None = None) -> str:
    """A function's source, without annotations and with its imports, to run in any cell.

    The functions of the module `given` are not imported, since the reader has their own.
    """
    lines = source_of(function).splitlines()
    headers = [n for n in ast.walk(ast.parse("\n".join(lines))) if isinstance(n, ast.FunctionDef)]
    for node in sorted(headers, key=lambda node: -node.lineno):
        last = (node.returns or node.args.args[-1]).end_lineno
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        header = f"{' ' * node.col_offset}def {node.name}({ast.unparse(node.args)}):"
        lines[node.lineno - 1 : last] = [header]
    source = "\n".join(lines)
    names = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    needed = names & set(function.__globals__) - {function.__name__}
    imports = sorted(_import_of(name, function.__globals__[name]) for name in needed)
    imports = [line for line in imports if not line.startswith(f"from {given} ")]
    return "\n\n\n".join(filter(None, ["\n".join(imports), source]))


def show_source(*things: Any) -> Markdown:
    """The source of functions or classes, highlighted."""
    return Markdown("```python\n" + "\n\n\n".join(map(source_of, things)) + "\n```")
