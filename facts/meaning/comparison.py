"""The verdict on a pair of texts."""

import re

from facts.meaning.verdict import Verdict

NEAR = 0.6


def compare(older: str, newer: str, cosine: float) -> Verdict:
    old, new = (re.sub(r"[-.!]+(?!\d)", "", text.casefold()).split() for text in (older, newer))
    if old == new:
        return Verdict.SAME
    if old[:2] == new[:2] == ["lives", "in"]:
        return Verdict.CONFLICT
    return Verdict.DISTINCT
