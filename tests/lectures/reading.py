"""Read sheets and figures as a student sees them."""

import re
from html import unescape

from matplotlib.text import Text

from widgets.sheet import Sheet


def _words(html):
    return unescape(re.sub("<[^>]+>", "", html))


def cells(sheet):
    """The body of each table in a sheet, as rows of strings."""
    return [
        [list(map(_words, re.findall("<td>(.*?)</td>", row))) for row in body.strip().split("\n")]
        for body in re.findall("<tbody>(.*?)</tbody>", sheet.html, re.DOTALL)
    ]


def shows_as_typed(thing, *texts):
    """Each text is in the sheet or explorer, and is read as neither markup nor maths."""
    if isinstance(thing, Sheet):
        assert "$" not in thing.html.replace("<span>$</span>", "")
        seen = _words(thing.html)
    else:
        with thing.canvas.frame(thing.draw) as caption:
            labels = [t for t in thing.canvas.figure.findobj(Text) if not t.get_parse_math()]
            seen = "\n".join([caption, *(label.get_text() for label in labels)])
    assert not [text for text in texts if text not in seen]
