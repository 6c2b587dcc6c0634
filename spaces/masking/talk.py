"""What a turn does in a conversation. Every text here is in lower case."""

import re

from spaces.masking.languages import in_any

# "Your account number?", "One moment.", "Of course.", and then the number.
TURNS_TO_ANSWER = 3
SHORT = 100  # Characters. Nobody says "hold on" or "yes" at greater length.
WORD = re.compile(r"\w[\w'’-]*")
RECORD = re.compile(r'\s*+(?:\{|\[\s*+[{"])')
FILLER = re.compile(in_any(lambda language: language.filler))
HOLD = re.compile(in_any(lambda language: language.hold))
AGAIN = re.compile(in_any(lambda language: language.again))
REQUEST = re.compile(in_any(lambda language: language.request))
TROUBLE = re.compile(in_any(lambda language: language.trouble))
KEPT_TOPIC = re.compile(in_any(lambda language: language.kept_topic))


def is_filler(text: str) -> bool:
    return len(text) <= SHORT and all(FILLER.fullmatch(word) for word in WORD.findall(text.replace("’", "'")))


def is_record(text: str) -> bool:
    return bool(RECORD.match(text))


def waits(text: str) -> bool:
    """Whether the turn leaves a question as open as it was."""
    return len(text) <= SHORT and (is_filler(text) or bool(HOLD.search(text) or AGAIN.search(text)))
