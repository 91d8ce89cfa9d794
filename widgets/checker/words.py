"""The key to an exercise whose answers are words from a known list."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

from widgets.checker.key import Key
from widgets.checker.verdict import Verdict


def _spelling(text: str) -> str:
    """The letters and digits, without case, typeface or a leading article."""
    plain = normalize("NFKC", text).casefold().strip()
    return re.sub(r"^(?:the|an?)\s+|[\W_]", "", plain)


@dataclass(frozen=True)
class WordKey(Key):
    """The key to a list of words. `words` maps each possible word to its other wordings.

    Any other wording may mean the right thing, so it is not marked.
    """

    words: Mapping[str, Sequence[str]] = field(kw_only=True)

    def judge(self, given: Any) -> Verdict:
        verdict = super().judge(given)
        if verdict.status != "wrong" or not isinstance(given, list | tuple):
            return verdict
        meanings = {_spelling(s): word for word, rest in self.words.items() for s in (word, *rest)}
        meant = [meanings.get(_spelling(s)) if isinstance(s, str) else None for s in given]
        if None not in meant:
            return super().judge(meant)
        listed = ", ".join(f'`"{word}"`' for word in self.words)
        place = meant.index(None) + 1
        return Verdict("blank", f"Not marked yet. Write entry {place} as one of these: {listed}.")
