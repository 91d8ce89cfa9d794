"""Find the section of a lecture to read again after a mistake."""

import json
import math
import re
from collections import Counter
from pathlib import Path
from urllib.parse import quote

PRACTICE = ("Concept questions", "Drill", "Your own data", "Recap")  # sections that teach nothing


def _sections(notebook: Path) -> dict[str, str]:
    """The text under each heading, with its code."""
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        text = "\n".join("".join(cell["source"]) for cell in cells)
    except (OSError, ValueError, KeyError, TypeError):
        return {}
    parts = re.split(r"(?m)^## (.+)$", text)[1:]
    found = dict(zip(parts[::2], parts[1::2], strict=True))
    return {heading: body for heading, body in found.items() if not heading.startswith(PRACTICE)}


def _words(text: str) -> Counter[str]:
    return Counter(word[:6] for word in re.findall(r"[a-z]{3,}", text.lower()))


def passage(home: Path, notebook: str, name: str, about: str) -> tuple[str, str]:
    """The heading and address of the section with the exercise `name`.

    For a drill or a question, it is the section that has most of the rarer words of `about`.
    """
    sections = _sections(home / notebook)
    words = {heading: _words(f"{heading} " * 3 + body) for heading, body in sections.items()}
    spread = Counter(word for found in words.values() for word in found)

    def fit(heading: str) -> tuple[bool, float]:
        shared = _words(about).keys() & words[heading].keys()
        weights = (math.log1p(words[heading][w]) * math.log(len(words) / spread[w]) for w in shared)
        return f".{name}.check(" in sections[heading], sum(weights)

    if not sections:
        return "", notebook
    heading = max(sections, key=fit).strip()
    return heading, f"{notebook}#{quote(heading.replace(' ', '-'))}"
