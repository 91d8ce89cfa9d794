"""Read numbers as people type them. Text is matched against patterns, and never executed."""

import math
import re

from widgets.checker.precision import Exact

LONGEST = 400  # characters

_PLAIN = str.maketrans(
    {chr(0xFF01 + i): chr(0x21 + i) for i in range(94)}  # full-width forms, from a Chinese keyboard
    | dict.fromkeys("−–—", "-")
    | {"。": ".", "、": ",", "÷": "/"}
)
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"


def _one(text: str) -> float:
    text = re.sub("(?<=10)[⁻⁰¹²³⁴-⁹]+$", lambda power: "^" + power[0].translate(_LOWERED), text)
    text = re.sub(r"\s*[×x*]\s*10\s*(?:\^|\*\*)\s*\(?([+-]?\d+)\)?", r"e\1", text)
    if text in ("∞", "inf", "infinity", "infinite"):
        return math.inf
    found = re.fullmatch(rf"({_DECIMAL})(?:\s*/\s*({_DECIMAL})|\s*(%))?", text)
    if not found:
        raise ValueError("type one number, such as 0.429, −1 or 3/7")
    divisor = 100 if found[3] else float(found[2] or 1)
    if divisor == 0:
        raise ValueError("it divides by zero")
    is_fraction = re.fullmatch(r"[+-]?\d+\s*/\s*[+-]?\d+", text)
    return (Exact if is_fraction else float)(float(found[1]) / divisor)


def _tidy(text: str) -> str:
    if len(text) > LONGEST:
        raise ValueError(f"it is longer than {LONGEST} characters")
    text = text.translate(_PLAIN).strip().lower()
    return re.sub(r"([+-])\s+(?=[\d.])", r"\1", re.sub(r"^[(\[{](.*)[)\]}]$", r"\1", text).strip())


def number(text: str, near: float = 0) -> float:
    """One number. Of the two readings of `1,301`, the one nearer `near` wins."""
    text = _tidy(text)
    readings = [text.replace(",", ".")] if text.count(",") <= 1 else []
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?", text):
        readings = [re.sub("[, ]", "", text), *[r for r in readings if re.fullmatch(_DECIMAL, r)]]
    return min(map(_one, readings or [text]), key=lambda x: abs(x - near))


def numbers(text: str) -> list[float]:
    """Several numbers, parted by commas, semicolons or spaces, in brackets or not."""
    text = re.sub(r"\s*/\s*", "/", _tidy(text))
    parts = text.split(";") if ";" in text else re.split(r"[,\s]+", text.strip(", "))
    try:
        return [number(part) for part in parts]
    except ValueError:
        raise ValueError("type numbers with commas between them, such as 1, −2, 3/7") from None
