"""What a passage's form says about it. Marks are stored after its terms, as negative numbers."""

import re
import zlib
from collections.abc import Collection

from facts.dates import mentions_time
from facts.search.keywords import PARTICLE

QUESTION, TIME = -1, -2
SPEAKER = re.compile(r"([^\W\d_]{2,20})(?: [^\W\d_]{1,20})?: \S")
NAME = re.compile(r"[^\W\d_]{2,20}")
NAMED = re.compile(rf"({NAME.pattern})(?:['’]s)? ?")
NAMES_READ = 40


def marks(text: str) -> list[int]:
    """Whether it asks something, whether it says when, and who speaks, as in "Maren: I moved last week"."""
    asks = "?" in text and " → " not in text  # Extraction keeps a question only with its answer.
    speaker = [speaker_mark(found[1])] if (found := SPEAKER.match(text)) else []
    return [QUESTION] * asks + [TIME] * mentions_time(text) + speaker


def speaker_mark(name: str) -> int:
    return TIME - 1 - (zlib.crc32(name.casefold().encode()) >> 2)


def possible_speakers(query: str) -> list[int]:
    words = NAME.findall(query)[:NAMES_READ]
    return [speaker_mark(name) for word in words for name in dict.fromkeys((word, PARTICLE.sub("", word)))]


def without_speakers(query: str, speakers: Collection[int]) -> str:
    """A name pulls the query's vector towards every turn that mentions it, whatever the turn is about."""
    return NAMED.sub(lambda name: "" if speaker_mark(name[1]) in speakers else name[0], query)
