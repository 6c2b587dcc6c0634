"""The sentences in which a graph may look for relations. Listing them costs next to nothing."""

from collections.abc import Iterator, Sequence

from runs.extraction.clauses import Clause
from runs.extraction.passages import SENSITIVE_ODDS, Passage
from runs.extraction.types import Message, Statement

LONGEST_WORDS = 40
ANSWER_WORDS = 3
ENDS = tuple(".!?。？！")


def of(
    messages: Sequence[Message], said: Sequence[Clause], passages: Sequence[Passage]
) -> Iterator[Statement]:
    """A sentence is left out whole if any of its clauses is the agent's, or is in none of the passages."""
    passage_of = {clause: each for each in passages for clause in each.clauses}
    last_turn = None
    for sentence in sentences(messages, said):
        first, last = sentence[0], sentence[-1]
        if first.role == "agent" or any(clause not in passage_of for clause in sentence):
            last_turn = None
            continue
        own = list(dict.fromkeys(passage_of[clause] for clause in sentence))
        quote = messages[first.turn].text[first.span.start : last.span.end]
        text = " ".join(quote.split())
        question = ""
        if own[0].clauses == sentence and len(text.split()) <= ANSWER_WORDS:
            question = next((each.text for each in own[0].question[-1:] if each.label == "ask"), "")
        yield Statement(
            text.removeprefix("- ").removeprefix("* "),
            own[0].quote if question else quote,
            by_customer=first.role == "customer",
            question=question,
            follows=last_turn == first.turn,
            passages=[each.quote for each in own],
            sensitive=any(clause.odds("sensitive") > SENSITIVE_ODDS for clause in sentence),
        )
        last_turn = first.turn


def sentences(messages: Sequence[Message], said: Sequence[Clause]) -> Iterator[list[Clause]]:
    sentence: list[Clause] = []
    for clause in said:
        if sentence and not goes_on(sentence, clause, messages[clause.turn].text):
            yield sentence
            sentence = []
        sentence.append(clause)
    if sentence:
        yield sentence


def goes_on(sentence: Sequence[Clause], clause: Clause, turn: str) -> bool:
    return (
        sentence[-1].turn == clause.turn
        and not sentence[-1].text.rstrip("\"'”’)").endswith(ENDS)
        and "\n" not in turn[sentence[-1].span.end : clause.span.start]
        and sum(len(each.text.split()) for each in [*sentence, clause]) <= LONGEST_WORDS
    )
