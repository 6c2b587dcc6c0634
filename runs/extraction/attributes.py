"""Fills in a customer's attributes without a language model."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from runs.extraction import stated
from runs.extraction.coercion import coerce
from runs.extraction.types import Attribute, Transcript, Value
from spaces.masking import PLACEHOLDER

__all__ = ["coerce", "find"]

SENTENCE_CHARACTERS = 300
SENTENCE = re.compile(r"(?:[^.!?？\n]|\.(?=\w| \d))+[?？]?")
JOINT = re.compile(
    r",? (?:and|but|so) (?=(?:my|i|can|could|what|how)\b)|, (?=(?:can|could|what|how|do|is)\b)|(?:(?<=인데)|(?<=인데요)|(?<=이고)|(?<=니다)|(?<=[에예]요)),? ",
    re.IGNORECASE,
)
REQUEST = re.compile(r"\b(?:tell me|give me|confirm)\b|(?:말씀해|알려) ?주", re.IGNORECASE)
MEMBER = re.compile(r'("(?:[^"\\]|\\.)*+")\s*+:\s*+("(?:[^"\\]|\\.)*+"|[-\w.+]++)|"(?:[^"\\]|\\.)*+"')
OWN_RECORDS = {
    "customer",
    "profile",
    "account",
    "member",
    "user",
    "attributes",
    "data",
    "result",
    "고객",
    "회원",
}
RECORD_DEPTH = 4


def find(transcript: Transcript) -> list[Value]:
    """At most one value for each attribute: the last, since people correct themselves."""
    found = (list(_mentions(attribute, transcript)) for attribute in transcript.attributes)
    return [values[-1] for values in found if values]


def _mentions(attribute: Attribute, transcript: Transcript) -> Iterator[Value]:
    question = ""
    for message in transcript.messages:
        if message.role == "agent":
            question = _question(attribute, message.text)
        elif message.role == "tool":
            yield from _returned(attribute, message.text)
        else:
            yield from _said(attribute, message.text, question, transcript.ended_at)
            question = ""


def _sentences(text: str) -> list[str]:
    sentences = (sentence.strip() for sentence in SENTENCE.findall(text))
    return [sentence for sentence in sentences if 0 < len(sentence) <= SENTENCE_CHARACTERS]


def _question(attribute: Attribute, text: str) -> str:
    """The agent's one question, if it is about this attribute."""
    asked = [part for part in _sentences(text) if stated.QUESTION.search(part) or REQUEST.search(part)]
    return asked[0] if len(asked) == 1 and stated.asks_for(attribute, asked[0]) else ""


def _said(attribute: Attribute, text: str, question: str, now: datetime) -> Iterator[Value]:
    sentences = _sentences(text)
    if (
        question
        and sentences
        and (value := stated.answer(attribute, question, sentences[0], now)) is not None
    ):
        yield Value(attribute.name, value, sentences[0])
    for sentence in sentences:
        for clause in JOINT.split(sentence):
            if (value := stated.change(attribute, clause, now)) is not None:
                yield Value(attribute.name, value, clause)
            # "If I pay and my tier is gold": a doubt covers the clauses after it.
            if stated.UNREAL.search(clause) or stated.OTHER.search(clause):
                break
            if stated.is_plain(clause) and (value := stated.statement(attribute, clause, now)) is not None:
                yield Value(attribute.name, value, clause)


def _returned(attribute: Attribute, text: str) -> Iterator[Value]:
    keys = {_bare(attribute.name), _bare(attribute.label)} - {""}
    with suppress(ValueError, RecursionError):
        own = [(key, raw) for key, raw in _own_members(json.loads(text), RECORD_DEPTH) if _bare(key) in keys]
        if len({coerce(attribute, raw) for _, raw in own}) != 1:
            return
        for member in MEMBER.finditer(text):
            if (
                member[1]
                and (json.loads(member[1]), json.loads(member[2])) == own[0]
                and not PLACEHOLDER.search(member[2])
            ):
                yield Value(attribute.name, coerce(attribute, own[0][1]), member[0])
                return


def _own_members(record: object, depth: int) -> Iterator[tuple[str, object]]:
    """Lists and other records may describe products or other people, so they are not entered."""
    if isinstance(record, dict) and depth:
        for key, value in record.items():
            if _bare(key) in OWN_RECORDS and isinstance(value, dict):
                yield from _own_members(value, depth - 1)
            else:
                yield key, value


def _bare(key: str) -> str:
    return re.sub(r"[\W_]", "", key).casefold()
