"""Splits plain text into turns at its speaker labels, which are known by their shape and never by their words."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

CLOCK = r"(?:(?:오전|오후) ?)?\d{1,2}(?::\d\d){1,2}(?:[.,]\d{1,3})?(?: ?[AaPp]\.?[Mm]\b\.?|Z)?"
DATE = r"\d{1,4}[-/.년] ?\d{1,2}[-/.월] ?\d{1,4}[.일]?"
MOMENT = rf"(?:{DATE}[,T ] ?)?{CLOCK}"
TIME = rf"(?:[\[(]{MOMENT}[\])]|{MOMENT}(?![\d:]))"
NAME = r"(?P<name>[^\W\d_](?:[\w'’@#&/. -]{0,38}?[\w.])??(?: ?\([^\W\d][^():]{0,20}\))?)"
LEAD = rf"(?:[-*•>] )?(?:(?P<before>{TIME})[ ,|–—-]*)?[*_]{{0,2}}"
AFTER = rf"[*_]{{0,2}}(?:,? ?(?P<after>{TIME}))?"
# In the order in which they are tried. Neither "at 10:30" nor "https://" has a label's colon.
SHAPES = {
    "brackets": rf"{LEAD}[\[<【](?:v )?{NAME}[\]>】](?!\(){AFTER} ?[:：]?",
    "colon": rf"{LEAD}{NAME}{AFTER} ?(?!(?<=\d)[:：]\d\d)[:：](?!//)(?:\*\*|__)?",
    "dash": rf"{LEAD}{NAME}{AFTER} (?:[-–—]|>>?) ",
    "alone": rf"{LEAD}{NAME}(?<!\.){AFTER}$",
}
PATTERNS = {shape: re.compile(pattern) for shape, pattern in SHAPES.items()}
# A subtitle file's header and timings, each with the cue's number.
CUE = re.compile(rf"\AWEBVTT.*|^(?:\d+\n)?{CLOCK} --> .*", re.MULTILINE)
NAME_WORDS = 4


@dataclass(frozen=True)
class Said:
    label: str  # Empty where the text names no speaker.
    text: str


@dataclass(frozen=True)
class Line:
    whole: str
    label: str = ""
    rest: str = ""
    shape: str = ""
    is_timed: bool = False


def lines_of(text: str) -> list[Line]:
    """A label is spelt throughout as it first was."""
    spellings: dict[str, str] = {}
    return [read_line(line, spellings) for line in CUE.sub("", "\n".join(text.splitlines())).splitlines()]


def read_line(line: str, spellings: dict[str, str]) -> Line:
    line = " ".join(line.lstrip("\ufeff").split())
    for shape, pattern in PATTERNS.items():
        if (found := pattern.match(line)) and len(found["name"].split()) <= NAME_WORDS:
            label = spellings.setdefault(found["name"].casefold(), found["name"])
            rest = line[found.end() :].removesuffix("</v>").strip()
            return Line(line, label, rest, shape, bool(found["before"] or found["after"]))
    return Line(line)


def candidates(lines: Sequence[Line]) -> list[Line]:
    """The lines that start in the transcript's usual way. A few words alone are a label only if they recur."""
    counts = Counter(line.label for line in lines)
    alone = [
        line
        for line, following in pairwise(lines)
        if line.shape == "alone"
        and (line.label != following.label and (following.whole or line.is_timed))
        and (counts[line.label] > 1 or line.label[-1].isdigit() or line.is_timed)
        and (line.is_timed or is_name(line.label))
    ]
    # Text under a heading may be as short as the heading, so a timed or numbered one is the surer.
    alone = [line for line in alone if line.is_timed or line.label[-1].isdigit()] or alone
    found = [line for line in lines if line.label and line.shape != "alone"] + alone
    # A list of items within a turn may outnumber the turns, but its labels do not recur.
    recurring = Counter(line.shape for line in found if counts[line.label] > 1 or line.is_timed)
    shape = max(dict.fromkeys(line.shape for line in found), key=recurring.__getitem__, default="")
    return [line for line in found if line.shape == shape]


def is_name(label: str) -> bool:
    """One word, or none in lower case: "Ann Lee" and "Speaker 2", but not "My address"."""
    words = label.split()
    return len(words) == 1 or (len(words) <= 3 and not any(word[0].islower() for word in words))


def likely_speakers(lines: Sequence[Line], known: Collection[str]) -> set[str]:
    """A label that occurs once, such as "Address:", counts only while the conversation lacks two speakers."""
    found = candidates(lines)
    counts = Counter(line.label for line in found)
    stems = Counter(label.rstrip("0123456789") for label in counts)
    sure = {
        line.label
        for line in found
        if counts[line.label] > 1
        or line.is_timed
        or line.label.casefold() in known
        or stems[line.label.rstrip("0123456789")] > 1
    }
    first = next((line for line in lines if line.whole), None)
    if len(sure) > 1:
        return sure | (
            {first.label} if first in found and first and is_opening(first, lines, sure) else set()
        )
    if first not in found and not any(label.casefold() in known for label in sure):
        return set()
    rest = [label for label in counts if label not in sure and (is_name(label) or len(label.split()) == 2)]
    speakers = sure | set(sorted(rest, key=lambda label: not is_name(label))[: 2 - len(sure)])
    return speakers if sure or len(speakers) > 1 or all(map(is_name, speakers)) else set()


def is_opening(first: Line, lines: Sequence[Line], speakers: set[str]) -> bool:
    """Whether the first line is a third party's greeting, and not the start of a block of headers."""
    following = [line for line in lines if line.whole][1]
    return is_name(first.label) and following.label in speakers


def turns_of(lines: Sequence[Line], speakers: Collection[str]) -> list[Said]:
    """With no speakers, a turn is a paragraph, or a line where there is only one paragraph."""
    if not speakers:
        text = "\n".join(line.whole for line in lines).strip()
        return [
            Said("", part.strip()) for part in re.split("\n\n+" if "\n\n" in text else "\n", text) if part
        ]
    starts = set(candidates(lines))
    turns: list[tuple[str, list[str]]] = [("", [])]
    for line in lines:
        if line.label in speakers and (line in starts or line.shape != "alone"):
            turns.append((line.label, [line.rest]))
        else:
            turns[-1][1].append(line.whole)
    return [Said(label, text) for label, parts in turns if (text := "\n".join(parts).strip())]
