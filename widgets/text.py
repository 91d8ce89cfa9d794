"""One notation for captions, tables and figures.

Every string is plain text, so a student's `<b>` or `$5-$10` is shown as typed. `sub`, `sup`,
`strong` and `code` add marks that no keyboard types, and each medium renders those its own way.
"""

import math
import re
from collections.abc import Iterable
from html import escape
from numbers import Integral, Real
from typing import Any

_TAGS = ("sub", "sup", "strong", "code")
# The "begin" and "end" controls of musical notation. Unicode has them drawn as nothing, so text
# that reaches a page without being rendered loses its style, but shows no boxes.
MARKS = "".join(map(chr, range(0x1D173, 0x1D17B)))
_OPEN, _CLOSE = (dict(zip(_TAGS, MARKS[end::2], strict=True)) for end in (0, 1))
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def _mark(tag: str, text: object) -> str:
    return f"{_OPEN[tag]}{text}{_CLOSE[tag]}"


def sub(base: str, index: object) -> str:
    """`base` with a subscript. Whole numbers use Unicode digits, which figures draw quickly."""
    if isinstance(index, Integral):
        return base + str(index).translate(_LOWERED)
    return base + _mark("sub", index)


def sup(base: str, power: object) -> str:
    """`base` with a superscript."""
    if isinstance(power, Integral):
        return base + str(power).translate(_RAISED)
    return base + _mark("sup", power)


def strong(text: object) -> str:
    return _mark("strong", text)


def code(text: object) -> str:
    return _mark("code", text)


def backticks(text: str) -> str:
    """Mark `code` in a sentence of the workbook's own. Not for a student's text."""
    return re.sub("`([^`]+)`", lambda found: code(found[1]), text)


E_IN, E_OUT, E_VAL, E_CV = (sub("E", index) for index in ("in", "out", "val", "cv"))
D_VC, Q_F, W_F = sub("d", "VC"), sub("Q", "f"), sub("w", "f")


def sci(x: float, digits: int = 2) -> str:
    """4.12 × 10⁻⁹."""
    mantissa, exponent = f"{x:.{digits}e}".split("e")
    return f"{mantissa.replace('-', '−')} × {sup('10', int(exponent))}"


def num(x: Any, digits: int | None = None) -> str:
    """A number with exactly `digits` decimals, or else with up to four (five below 0.01).

    Halves round away from zero, as by hand. Below 10⁻⁹ a value is taken for rounding noise and
    shown as 0; use `sci` for one that really is that small.
    """
    if isinstance(x, Integral):
        return str(x).replace("-", "−")
    if not math.isfinite(x):
        return "undefined" if math.isnan(x) else "∞" if x > 0 else "−∞"
    if abs(x) >= 1e12 or (digits is None and 1e-9 <= abs(x) < 1e-3):
        return sci(x)
    nudged = x + math.copysign(min(abs(x) * 1e-11, 1e-7), x)
    if digits is not None:
        return f"{nudged:z.{digits}f}".replace("-", "−")
    most = 5 if abs(x) < 0.01 else 4  # three significant figures at least, as drills ask
    return f"{nudged:z.{most}f}".rstrip("0").rstrip(".").replace("-", "−")


def signed(x: Any, digits: int | None = None) -> str:
    """+1 or −1."""
    return ("+" if x > 0 else "") + num(x, digits)


def factor(x: Any, digits: int | None = None) -> str:
    """A number as it stands in a product: in brackets if it is negative or has a power."""
    text = num(x, digits)
    return f"({text})" if text.startswith("−") or "×" in text else text


def vec(values: Iterable[Any], digits: int | None = None) -> str:
    """(1, −2, 0.5). A vector of more than 12 entries is cut short."""
    parts = [num(value, digits) for value in values]
    return f"({', '.join(parts if len(parts) <= 12 else [*parts[:10], '…', parts[-1]])})"


def count(n: int, noun: str, plural: str | None = None) -> str:
    """1 update, 2 updates."""
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def shown(value: Any) -> str:
    """Any cell as text. None is an empty cell."""
    if isinstance(value, Real) and not isinstance(value, bool):
        return num(value)
    return "" if value is None else str(value)


def html(text: str) -> str:
    # MathJax looks for its delimiters within one element, so a span around each disarms it.
    safe = re.sub(r"[$\\]", r"<span>\g<0></span>", escape(text)).replace("\n", "<br>")
    for tag in _TAGS:
        safe = safe.replace(_OPEN[tag], f"<{tag}>").replace(_CLOSE[tag], f"</{tag}>")
    return safe


def _unmarked(text: str) -> str:
    return re.sub(f"[{MARKS}]", "", text)


def plain(text: str) -> str:
    """For `text/plain`: E_in, 2^N."""
    return _unmarked(text.replace(_OPEN["sub"], "_").replace(_OPEN["sup"], "^"))


def for_figure(text: str) -> tuple[str, bool]:
    """The string for matplotlib, and whether it is mathtext, which only scripts need."""
    if _OPEN["sub"] not in text and _OPEN["sup"] not in text:
        return _unmarked(text), False
    text = text.replace("$", r"\$")
    for tag, operator in (("sub", "_"), ("sup", "^")):
        text = text.replace(_OPEN[tag], f"${operator}{{").replace(_CLOSE[tag], "}$")
    return _unmarked(text), True
