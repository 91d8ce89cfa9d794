"""Show the library's real source in a lecture."""

import inspect
import textwrap
from typing import Any

from IPython.display import Markdown


def source_of(thing: Any) -> str:
    return textwrap.dedent(inspect.getsource(thing)).strip()


def show_source(*things: Any) -> Markdown:
    """The source of functions or classes, highlighted."""
    return Markdown("```python\n" + "\n\n\n".join(map(source_of, things)) + "\n```")
