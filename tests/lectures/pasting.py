"""Run a lecture's "Your own data" section with a student's table in place of the example."""

import ast
import re
from pathlib import Path

LECTURES = Path(__file__).parents[2] / "lectures"


def pasted(lecture, table):
    """The value of each expression in the section, in order."""
    source = (LECTURES / f"{lecture}.py").read_text(encoding="utf-8")
    section = source[source.index("# ## Your own data") : source.index("# ## Recap")]
    section = re.sub(r'""".*?"""', lambda _: repr(table), section, flags=re.DOTALL)
    imports = [n for n in ast.parse(source).body if isinstance(n, ast.Import | ast.ImportFrom)]
    names, values = {}, []
    for node in [*imports, *ast.parse(section).body]:
        if isinstance(node, ast.Expr):
            values.append(eval(ast.unparse(node), names))
        else:
            exec(ast.unparse(node), names)
    return values
