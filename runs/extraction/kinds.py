"""The kind and importance of a statement."""

from typing import NamedTuple

from runs.extraction.cues import substance
from runs.extraction.text import bare


class Worth(NamedTuple):
    kind: str
    importance: float


PLAIN = Worth("fact", 0.5)
PROCEDURE = Worth("procedure", 0.7)

# The first cue that matches decides. Something planned is an event; something that happened is episodic.
_BY_CUE = (
    (substance.SAFETY, Worth("profile", 0.9)),
    (substance.PREFERENCE, Worth("preference", 0.7)),
    (substance.COMMITMENT, Worth("event", 0.7)),
    (substance.TROUBLE, Worth("episodic", 0.6)),
    (substance.PLAN, Worth("event", 0.7)),
    (substance.PROFILE, Worth("profile", 0.7)),
    (substance.REFERENCE, Worth("fact", 0.6)),
    (substance.REQUEST, PLAIN),
)


def worth(text: str) -> Worth | None:
    """None when nothing in the text shows that it will last."""
    text = bare(text)
    return next((found for cue, found in _BY_CUE if cue.search(text)), None)
