"""Where a password, code or key is named, and which one each turn has been asked for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from spaces.masking import cues, talk
from spaces.masking.languages import LANGUAGES, in_any
from spaces.masking.placeholders import PLACEHOLDER, Secret

NAMED = [secret for language in LANGUAGES for secret in language.credentials]
NAME = re.compile(
    "|".join(f"({words})" for language in LANGUAGES for words in language.credentials.values())
    + f"|(?P<vague>{in_any(lambda language: language.vague_code)})"
)
MASKED = re.compile(PLACEHOLDER.pattern.lower())
GIVEN = re.compile(rf"[0-9]{{3}}|{MASKED.pattern}")
SENTENCE_END = re.compile(r"[.?!] ")
TWO_DIGITS = re.compile(in_any(lambda language: language.two_digits))
LONGEST_WAIT = 8  # Turns, where all of them are "hold on" and "of course".


@dataclass(frozen=True)
class Name:
    start: int
    end: int
    secret: Secret
    is_vague: bool
    fewest_digits: int


@dataclass(frozen=True)
class Question:
    name: Name
    is_direct: bool  # It was put as a question, and nothing else has been said since.


def names(text: str) -> Iterator[Name]:
    for match in NAME.finditer(text):
        if not text.startswith("[", max(match.start() - 1, 0)) or not MASKED.match(text, match.start() - 1):
            secret = Secret.CODE if match["vague"] else NAMED[(match.lastindex or 0) - 1]
            yield Name(
                *match.span(), secret, bool(match["vague"]), 2 if TWO_DIGITS.match(text, match.end()) else 3
            )


class Questions:
    """Follows a conversation, to know which credential a turn may give without naming it."""

    def __init__(self) -> None:
        self._open: Question | None = None
        self._last: Question | None = None  # "Say that again" reopens it.
        self._waited = 0

    def put_to(self, role: str) -> Question | None:
        return self._open and Question(self._open.name, self._open.is_direct and role != "agent")

    def hear(self, text: str, role: str, named: list[Name], given_until: int) -> None:
        """`given_until` is the end of the last credential that was found in the turn, or 0."""
        self._waited += 1
        is_given = bool(given_until or GIVEN.search(text))
        if named and named[-1].start >= given_until and (asked := _asked(text, named[-1])):
            self._open = self._last = Question(asked.name, asked.is_direct and role != "customer")
            self._waited = 0
        elif named and is_given:
            self._open, self._last, self._waited = None, Question(named[-1], is_direct=False), 0
        elif not self._last or talk.is_record(text):
            return
        elif self._waited > LONGEST_WAIT or _changes_subject(text):
            self._open = self._last = None
        elif talk.AGAIN.search(text):
            self._open = self._last
        elif self._open and (is_given or not talk.waits(text)):
            is_open = self._waited < talk.TURNS_TO_ANSWER and not is_given
            self._open = Question(self._open.name, is_direct=False) if is_open else None


def _asked(text: str, name: Name) -> Question | None:
    rest = text[name.end :]
    if len(rest) > cues.TURN_REACH or GIVEN.search(rest) or talk.KEPT_TOPIC.search(rest):
        return None
    # "I can reset your password. What is your name?" asks for something else.
    if (cue := cues.before(rest)) and not cue.secret:
        return None
    ends_turn = talk.is_filler(rest)
    sentence = SENTENCE_END.split(text[max(name.start - cues.REACH, 0) : name.start])[-1] + text[name.start :]
    is_request = bool(talk.REQUEST.search(sentence)) and not talk.TROUBLE.search(sentence)
    is_alone = name.start <= talk.SHORT and talk.is_filler(text[: name.start])
    if ends_turn or len(rest.split()) <= 9:
        return Question(name, is_direct=is_request or (ends_turn and is_alone))
    return Question(name, is_direct=False)


def _changes_subject(text: str) -> bool:
    return bool(talk.KEPT_TOPIC.search(text) or (talk.REQUEST.search(text) and not talk.waits(text)))
