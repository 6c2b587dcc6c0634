"""A sentence as the network reads it. A unit is a word, a number, a mark, or one syllable of Korean.

So a name can end before its particle, wherever the tokenizer cuts.
"""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from facts.embedding.embedders import built_in
from facts.embedding.encoder import END, START, UNKNOWN
from facts.embedding.layers import Floats, built_in_layers
from runs.extraction.relations.schema import NAMED

DEPTH = 5
MOST_TOKENS = 250
CHUNK = re.compile(r"(?P<korean>[가-힣]{1,40})|[^\W_가-힣]{1,40}|\S")
SPELLINGS, TRAITS = 3000, 64  # The rows of the table of features.
SHAPE, SPACING, SPEAKER, KNOWN = (SPELLINGS + offset for offset in (0, 10, 14, 16))

Stretch = tuple[int, int]  # Of units, without the last.


@dataclass
class Units:
    """The first unit is empty, and stands for the customer, whom a sentence need not mention."""

    text: str
    spans: list[tuple[int, int]]
    tokens: list[int]
    sources: list[Stretch]  # Each unit's tokens.

    @classmethod
    def of(cls, text: str) -> "Units":
        units, encoder = cls(text, [(0, 0)], [START], [(0, 1)]), built_in()
        for chunk in CHUNK.finditer(text):
            tokens = [each for each in encoder.tokenize(chunk[0]) if encoder.piece(each)] or [UNKNOWN]
            if (first := len(units.tokens)) + len(tokens) > MOST_TOKENS:
                break
            units.tokens += tokens
            if chunk["korean"]:
                owners = [at for at, token in enumerate(tokens, first) for _letter in encoder.piece(token)]
                for offset, at in enumerate(range(*chunk.span())):
                    owner = owners[min(offset, len(owners) - 1)]
                    units.spans.append((at, at + 1))
                    units.sources.append((owner, owner + 1))
            else:
                units.spans.append(chunk.span())
                units.sources.append((first, len(units.tokens)))
        units.tokens.append(END)
        return units

    def __len__(self) -> int:
        return len(self.spans)

    def words(self, start: int, end: int) -> str:
        return self.text[self.spans[start][0] : self.spans[end - 1][1]]

    def follows_space(self, at: int) -> bool:
        return at in (0, 1, len(self)) or self.spans[at - 1][1] < self.spans[at][0]

    def features(self, by_customer: bool, known: Mapping[Stretch, str]) -> NDArray[np.int64]:
        """For each unit, its rows in the table. `known` has the types of names that the space already holds."""
        marks = [0] * len(self)
        for (start, end), type_ in sorted(known.items(), key=lambda each: each[0][1] - each[0][0]):
            marks[start:end] = [3 + NAMED.index(type_) if type_ in NAMED else 2] + [1] * (end - start - 1)
        words = [self.text[start:end] for start, end in self.spans]
        return np.array(
            [
                (
                    zlib.crc32(word.lower().encode(errors="replace")) % SPELLINGS,
                    SHAPE + shape(word),
                    SPACING + 2 * self.follows_space(at) + self.follows_space(at + 1),
                    SPEAKER + by_customer,
                    KNOWN + marks[at],
                )
                for at, word in enumerate(words)
            ]
        )

    def stretches(self, most_words: int, most_units: int) -> Iterator[Stretch]:
        """Those that could be a name: they start a word, and start and end with a letter or a digit."""
        is_letter = [self.text[start:end].isalnum() for start, end in self.spans]
        for start in range(1, len(self)):
            if is_letter[start] and (self.follows_space(start) or not is_letter[start - 1]):
                words = 0
                for last in range(start, min(start + most_units, len(self))):
                    if (words := words + self.follows_space(last)) > most_words:
                        break
                    if is_letter[last]:
                        yield start, last + 1


def shape(word: str) -> int:
    tests = (
        not word.isalnum(),
        word.isdigit(),
        "가" <= word <= "힣",
        not word.isalpha(),
        word.istitle(),
        word.isupper(),
        word.islower(),
        True,
    )
    return tests.index(True)


def vectors(sentences: Sequence[Units]) -> list[Floats]:
    """For each sentence, a row for each unit, from the built-in model as it is."""
    layers = built_in_layers()
    states = layers.run([layers.word_vectors(each.tokens) for each in sentences], DEPTH, {})
    result = []
    for units, rows in zip(sentences, states, strict=True):
        starts, ends = np.array(units.sources).T
        totals = np.concatenate([np.zeros_like(rows[:1]), rows.cumsum(axis=0)])
        result.append(((totals[ends] - totals[starts]) / (ends - starts)[:, None]).astype(np.float32))
    return result
