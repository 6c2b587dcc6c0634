"""Turns text into search terms. Postgres's own parser would not match 서울 to 서울에."""

import re
import unicodedata
import zlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import Stemmer

UNSPACED = "가-힣ぁ-ヿ一-鿿"
TOKEN = re.compile(rf"(?P<syllables>[{UNSPACED}]+)|(?P<number>\d+(?:,\d{{3}}(?!\d))*)|[^\W\d_{UNSPACED}]+")
PARTICLE = re.compile("(?<=.)(?:에서는|에서|에게|에는|으로|까지|부터|이다|[은는이가을를의에로와과도만])$")
STOP_WORDS = frozenset(
    """
    a about am an and any are as at be been being but by can could d did do does for from had has have he
    her hers him his how i if in into is it its ll m me my of on or our re s she so some t than that the
    their them then there these they this those to us ve was we were what when where which who whom why
    will with would you your
    """.split()  # noqa: SIM905
)


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return Stemmer.Stemmer("english", 0).stemWord(word)  # A stemmer cannot be shared between threads.


def words(text: str) -> Iterator[str]:
    for token in TOKEN.finditer(unicodedata.normalize("NFKC", text).casefold()):
        if syllables := token["syllables"]:
            bare = PARTICLE.sub("", syllables)
            if len(bare) == 1:
                # Either a one-syllable noun with its particle (집에), or a word that only looks so (포도).
                yield bare
                bare = syllables
            yield from map("".join, pairwise(bare))
        elif token["number"]:
            yield token[0].replace(",", "")
        elif token[0] not in STOP_WORDS:
            yield stem(token[0])


def terms(text: str) -> list[int]:
    """The text's words, with repeats, as 31-bit hashes: small to store and quick to compare."""
    return [zlib.crc32(word.encode()) >> 1 for word in words(text)]
