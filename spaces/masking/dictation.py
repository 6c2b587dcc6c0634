"""Finds numbers that are said in words, or in groups over several turns, and short ones such as a PIN."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise

from spaces.masking import cues, numerals, shapes, talk
from spaces.masking.credentials import LINK, WEAK_LINK
from spaces.masking.cues import Cue
from spaces.masking.languages import in_any
from spaces.masking.numerals import Number
from spaces.masking.placeholders import Secret, Span
from spaces.masking.questions import MASKED, Name, Question
from spaces.masking.words import ENDING

GROUP = 3  # Digits. Fewer are part of a number only where nothing else is said.
LONG = 7  # Digits from which a typed number can be judged alone.
LONGEST_CODE = 10
FEWEST = {secret: digits.start for secret, digits in shapes.DIGITS.items()} | {
    Secret.CARD: 8,
    Secret.NATIONAL_ID: 4,  # Its last four are what a bank asks for.
}
COMPLETE = {Secret.CARD: 15, Secret.NATIONAL_ID: 9, Secret.PHONE: 10, Secret.ACCOUNT: 10}
UNANNOUNCED = {9: Secret.NATIONAL_ID, 10: Secret.PHONE, 11: Secret.PHONE, 15: Secret.CARD, 16: Secret.CARD}
VALUE_LINK = re.compile(
    rf"(?:{in_any(lambda language: f'{language.value_link}|{language.weak_link}')}|:)\W{{0,3}}\Z"
)
PAUSE = re.compile(r"[ ,.…]*+\w[\w ,.…'’-]*+")
YEAR = re.compile(r"(?:19|20)[0-9]{2}")
LETTER_BEFORE = re.compile(r"[a-z]-\Z")


@dataclass
class Dictation:
    """One number, in the groups in which it was given and read back."""

    lead: str
    label: Cue | None
    asked: Cue | None
    credential: Name | None
    follows_kept_topic: bool
    groups: list[tuple[int, Number]] = field(default_factory=list)  # Each with its turn.
    length: int = 0  # Without the groups that repeat the one before.

    def add(self, turn: int, number: Number) -> None:
        if not self.groups or self.groups[-1][1].digits != number.digits:
            self.length += len(number.digits)
        self.groups.append((turn, number))

    @cached_property
    def cue(self) -> Cue | None:
        cue = cues.before(self.lead)
        if cue and cue.is_adjacent:
            return cue
        return self.label or cue or (None if talk.KEPT_TOPIC.search(self.lead) else self.asked)

    @property
    def is_kept_topic(self) -> bool:
        return self.follows_kept_topic or bool(talk.KEPT_TOPIC.search(self.lead))

    @property
    def is_complete(self) -> bool:
        if self.credential:
            return self.length >= self.credential.fewest_digits
        secret = self.cue and self.cue.secret
        return not secret or self.length >= COMPLETE.get(secret, 8)

    def readings(self) -> list[str]:
        """Two equal groups may be a group and its read-back, or not."""
        digits = [number.digits for _turn, number in self.groups]
        return ["".join(each) for each in (digits, digits[::2], [group for group, _same in groupby(digits)])]


def secrets(
    texts: Sequence[str], named: Sequence[list[Name]], questions: Sequence[Question | None]
) -> Iterator[tuple[int, Span]]:
    """The texts are in lower case."""
    listener = Listener()
    for turn, (text, names, question) in enumerate(zip(texts, named, questions, strict=True)):
        done, spent = listener.hear(turn, text, names, question)
        if turn + 1 < len(texts):
            listener.carry_over(turn, text, names, done, spent)
    for dictation in listener.dictations:
        if secret := _judge(dictation):
            for turn, groups in groupby(dictation.groups, key=lambda group: group[0]):
                parts = [number for _turn, number in groups]
                if any(len(part.digits) >= LONG for part in parts):
                    yield from ((turn, (part.start, part.end, secret)) for part in parts)
                else:
                    yield turn, (parts[0].start, parts[-1].end, secret)
    yield from _resident_numbers(listener.dictations)


def _resident_numbers(dictations: Sequence[Dictation]) -> Iterator[tuple[int, Span]]:
    """Asked for a date of birth, a Korean caller often goes on to give the other half of their resident number."""
    groups = [(turn, number, each) for each in dictations for turn, number in each.groups]
    for (before, birth, _first), (turn, rest, dictation) in pairwise(groups):
        is_whole = len(rest.digits) == LONG and shapes.RESIDENT.fullmatch(birth.digits + rest.digits)
        is_near = turn - before <= talk.TURNS_TO_ANSWER
        if is_whole and is_near and not (dictation.is_kept_topic or rest.is_amount or _judge(dictation)):
            yield before, (birth.start, birth.end, Secret.NATIONAL_ID)
            yield turn, (rest.start, rest.end, Secret.NATIONAL_ID)


class Listener:
    """Goes through a conversation and gathers its numbers into dictations."""

    def __init__(self) -> None:
        self.dictations: list[Dictation] = []
        self._open: Dictation | None = None
        self._asked: Cue | None = None
        self._asked_at = self._topic_at = -talk.TURNS_TO_ANSWER - 1

    def hear(self, turn: int, text: str, names: list[Name], question: Question | None) -> tuple[int, int]:
        """Returns where the turn's last number ends, and the last one that is long enough to spend a cue."""
        done = spent = 0
        for number in numerals.numbers(text):
            if not (self._open and _continues(self._open, text, turn, done, number)):
                if len(number.digits) < GROUP and not _may_start(text, number):
                    continue
                lead = _since_placeholder(text[max(spent, number.start - cues.REACH) : number.start])
                named = bisect_right(names, number.start, key=lambda name: name.end)
                if named and names[named - 1].start >= spent:
                    credential = _stated(text, names[named - 1], number)
                else:
                    is_given = spent or MASKED.search(text, max(number.start - cues.REACH, 0), number.start)
                    credential = None if is_given else _answered(lead, question, number)
                asked = None if spent or turn - self._asked_at > talk.TURNS_TO_ANSWER else self._asked
                label = cues.after(text, number.end)
                self._open = Dictation(lead, label, asked, credential, turn - self._topic_at <= 2)
                self.dictations.append(self._open)
            self._open.add(turn, number)
            done = number.end
            spent = done if self._open.length >= GROUP else spent
        return done, spent

    def carry_over(self, turn: int, text: str, names: list[Name], done: int, spent: int) -> None:
        """Notes what the end of a turn leaves open for the next."""
        rest = _since_placeholder(text[max(spent, len(text) - cues.TURN_REACH) :])
        cue = cues.before(rest, cues.TURN_REACH)
        if cue or spent or MASKED.search(text):
            self._asked, self._asked_at = cue and Cue(cue.secret), turn
        elif turn - self._asked_at <= talk.TURNS_TO_ANSWER and talk.waits(text):
            self._asked_at = max(self._asked_at, turn - 1)
        if talk.KEPT_TOPIC.search(rest):
            self._topic_at = turn
        if self._open:
            is_new_subject = names and names[-1].start >= done and not self._open.credential
            if is_new_subject or not _stays_open(self._open, turn, text[done:], cue):
                self._open = None


def _since_placeholder(text: str) -> str:
    return MASKED.split(text)[-1]


def _may_start(text: str, number: Number) -> bool:
    """One or two digits start a number only at the end of a turn, or before more of them."""
    after = text[number.end : number.end + 30]
    following = numerals.PIECE.search(after)
    if following:
        return talk.is_filler(after[: following.start()])
    is_alone = number.start <= talk.SHORT and talk.is_filler(text[: number.start])
    return talk.is_filler(ENDING.sub("", f" {after}")) and (is_alone or len(number.digits) > 1)


def _continues(dictation: Dictation, text: str, turn: int, done: int, number: Number) -> bool:
    if number.start - done > talk.SHORT:
        return False
    last_turn, last = dictation.groups[-1]
    lead = text[done : number.start]
    if last_turn == turn and max(len(last.digits), len(number.digits)) >= LONG and dictation.is_complete:
        return False
    if last_turn != turn and len(number.digits) < GROUP and not _may_start(text, number):
        return False
    if talk.is_filler(lead):
        return last_turn != turn or PAUSE.fullmatch(lead) is not None
    if dictation.is_complete or len(number.digits) < GROUP or talk.KEPT_TOPIC.search(lead):
        return False
    is_near = last_turn != turn or (number.is_spoken and len(lead.split()) <= 6)
    return is_near and cues.before(lead) in (None, dictation.cue)


def _stays_open(dictation: Dictation, turn: int, rest: str, cue: Cue | None) -> bool:
    if turn - dictation.groups[-1][0] > talk.TURNS_TO_ANSWER:
        return False
    if cue:
        return not dictation.is_complete and dictation.cue is not None and cue.secret is dictation.cue.secret
    return talk.waits(rest) or not (
        dictation.is_complete or talk.KEPT_TOPIC.search(rest) or talk.REQUEST.search(rest)
    )


def _stated(text: str, name: Name, number: Number) -> Name | None:
    if number.start - name.end > cues.REACH or (name.is_vague and len(number.digits) == GROUP):
        return None
    between = text[name.end : number.start]
    cue = cues.before(between)
    if talk.KEPT_TOPIC.search(between) or MASKED.search(between) or (cue and not cue.secret):
        return None
    if name.secret is Secret.KEY and len(number.digits) < 6:
        return None
    if LINK.fullmatch(between) or talk.is_filler(between):
        return name
    if number.is_amount or YEAR.fullmatch(number.digits) or (cue and len(number.digits) >= LONG):
        return None
    if "\n" in between or ("," in between and '"' in between):
        return None
    attached = talk.WORD.match(text, number.end)
    is_linked = VALUE_LINK.search(between) or (attached and ENDING.search(f" {attached[0]}"))
    is_dictated = number.is_spoken and number.singles >= 4
    return name if is_linked or is_dictated or WEAK_LINK.fullmatch(between) else None


def _answered(lead: str, question: Question | None, number: Number) -> Name | None:
    if not question or talk.KEPT_TOPIC.search(lead) or '"' in lead or LETTER_BEFORE.search(lead):
        return None
    if (cue := cues.before(lead)) and (cue.is_adjacent or not cue.secret):
        return None
    if talk.is_filler(lead):
        return question.name
    is_likely = question.is_direct and not (number.is_amount or YEAR.fullmatch(number.digits))
    return question.name if is_likely or VALUE_LINK.search(lead) else None


def _judge(dictation: Dictation) -> Secret | None:
    numbers = [number for _turn, number in dictation.groups]
    readings = dictation.readings()
    length = max(dictation.length, len(readings[0]) // 2)
    credential = dictation.credential
    if length < (credential.fewest_digits if credential else GROUP):
        return None
    cue = dictation.cue
    is_spoken = any(number.is_spoken for number in numbers)
    is_one_turn = dictation.groups[0][0] == dictation.groups[-1][0]
    is_typed_whole = not is_spoken and len({number.digits for number in numbers}) == 1 and len(numbers) <= 2
    if credential:
        is_other = cue and cue.secret and length >= max(LONG + 2, FEWEST[cue.secret])
        if not is_other and (length <= LONGEST_CODE or credential.secret is not Secret.CODE):
            return credential.secret
    if cue and cue.secret is Secret.NATIONAL_ID and length == 4 and not YEAR.fullmatch(readings[-1]):
        return None if numbers[0].is_amount or dictation.is_kept_topic else cue.secret
    if is_typed_whole and numbers[0].has_pauses and cue and cue.secret and length >= 9:
        return cue.secret if cue.is_adjacent or talk.is_filler(dictation.lead) else None
    if is_typed_whole or (
        not is_spoken and is_one_turn and any(len(each.digits) >= LONG for each in numbers)
    ):
        return None
    if length < 5 or all(number.is_amount for number in numbers):
        return None
    certain = next(filter(None, map(shapes.of_digits, readings)), None)
    if cue and not cue.secret:
        # Nobody gives a mobile's number to an order.
        return certain if certain is Secret.PHONE and readings[0].startswith("010") else None
    is_dictated = sum(number.singles for number in numbers) >= GROUP
    if cue and cue.secret:
        is_answer = cue.secret is not Secret.PHONE and talk.is_filler(dictation.lead)
        is_clear = (is_dictated or is_answer) and (is_spoken or not is_one_turn)
        if length >= (FEWEST[cue.secret] if is_clear or cue.is_adjacent else 10):
            return cue.secret if cue.is_adjacent else certain or cue.secret
    if certain or dictation.is_kept_topic or not (is_spoken and is_dictated):
        return certain
    is_counting = "678910" in readings[0] or "109876" in readings[0]
    return UNANNOUNCED.get(length, Secret.ACCOUNT) if length >= 9 and not is_counting else None
