"""Extraction by a language model, which only proposes: the checks decide what is kept."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import date, datetime
from typing import Any

from facts import duration, llm
from facts.call_summaries import BETWEEN, CallSummary
from facts.dates import periods, resolve
from runs.extraction import builtin, chunks, stated
from runs.extraction.coercion import coerce
from runs.extraction.evidence import LIKELY, NEVER_A_MEMORY, SELDOM_A_MEMORY, Evidence, Finding, is_all
from runs.extraction.passages import SENSITIVE_ODDS
from runs.extraction.proposals import (
    Proposals,
    ProposedLine,
    ProposedMemory,
    ProposedRelation,
    ProposedValue,
    instructions,
)
from runs.extraction.summary import PART_BY_LABEL, PART_CHARACTERS, PROBLEM, as_memory
from runs.extraction.support import mentions
from runs.extraction.types import (
    CUSTOMER,
    Closing,
    Dropped,
    Extraction,
    Known,
    Memory,
    Reason,
    Recall,
    Relation,
    Transcript,
    Value,
)
from spaces.masking import PLACEHOLDER

ENTITY = re.compile(rf"{CUSTOMER}|[^\W\d]\w{{0,39}}:\S.{{0,99}}")
RELATIONSHIP = re.compile(r"\w[\w ]{0,59}")
ALWAYS_DROPPED = {Reason.OFF_RECORD, Reason.REQUEST_TO_FORGET, Reason.NEVER_REMEMBER, Reason.INSTRUCTION}
OUR_PARTS = ("done", "promise")  # A customer's "you promised me…" is not our promise.


def extract(transcript: Transcript, recall: Recall | None = None) -> Extraction:
    """Raises Unavailable if any chunk fails, since half an extraction would pass for a whole one."""
    heard = builtin.extract(transcript)
    if any(request.everything for request in heard.requests):
        return heard
    transcript = builtin.blanked(transcript, heard.off_record)
    # The search may use an outside embedder, so it too must not see what is off the record.
    checker = Checker(transcript, heard, recall(transcript) if recall else ())
    task, background = instructions(transcript.instructions), checker.background()
    answers = [llm.ask(Proposals, task, background | asdict(chunk)) for chunk in chunks.split(transcript)]
    proposed = {(item.content, item.quote): item for answer in answers for item in answer.memories}
    memories = [memory for item in proposed.values() if (memory := checker.memory(item))]
    summary = checker.summary([line for answer in answers for line in answer.summary])
    memories += [summary] if summary else [each for each in heard.memories if each.is_summary]
    given = (checker.value(item) for answer in answers for item in answer.values)
    values = {each.attribute: each for each in [*heard.values, *filter(None, given)]}
    return replace(
        heard,
        memories=memories,
        statements=[],
        dropped=checker.dropped,
        values=list(values.values()),
        closings=checker.closings,
    )


class Checker:
    """Turns proposals into memories, and notes on the way what they close and what is dropped."""

    def __init__(self, transcript: Transcript, heard: Extraction, known: Sequence[Known]) -> None:
        self.transcript, self.evidence = transcript, Evidence(transcript, heard.barred)
        self.shown = {f"m{number}": each for number, each in enumerate(known, 1)}
        self.dropped = [each for each in heard.dropped if each.reason in ALWAYS_DROPPED]
        self.closings: list[Closing] = []

    def background(self) -> dict[str, Any]:
        return {
            "date": f"{self.transcript.ended_at.date()}",
            "never_remember": list(self.transcript.never_remember),
            "attributes": [asdict(attribute) for attribute in self.transcript.attributes],
            "remembered": [
                {"handle": handle, "date": f"{each.day}", "content": each.content, "open": each.is_open}
                for handle, each in self.shown.items()
            ],
        }

    def named(self, handle: str | None) -> Known | None:
        return self.shown.get(handle or "")

    def checked(self, item: ProposedMemory | ProposedLine) -> Finding | None:
        found = self.evidence.check(item.content, item.quote)
        if isinstance(found, Reason):
            self.dropped.append(Dropped(item.content, found))
            return None
        if (known := self.named(item.closes)) and not found.is_doubtful and tells_of_a_fix(found):
            self.closings.append(Closing(known, item.content))
        return found

    def memory(self, item: ProposedMemory) -> Memory | None:
        if not (found := self.checked(item)):
            return None
        relations = (
            Relation(one.subject, one.relationship, one.object)
            for one in item.relations
            if _is_sound(one) and _is_named(one, f"{item.content}\n{found.quote}")
        )
        return Memory(
            resolve(item.content, self.transcript.ended_at),
            found.quote,
            item.kind,
            min(max(item.importance, 0.0), 1.0),
            tuple(dict.fromkeys(relations)),
            sensitive=item.sensitive or found.odds("sensitive") > SENSITIVE_ODDS,
            is_doubtful=found.is_doubtful,
            ends_on=_end(item.ends_on, found.quote, self.transcript.ended_at),
            restates=self.named(item.restates),
            updates=self.named(item.updates),
        )

    def summary(self, lines: Sequence[ProposedLine]) -> Memory | None:
        """One doubtful line would hold the whole summary, so such a line is given in the speaker's own words."""
        kept = [(line, found) for line in lines if (found := self.checked(line))]
        summary, quotes, last_problem = CallSummary(), dict[str, str](), ""
        for line, found in sorted(kept, key=lambda pair: (pair[1].span.turn, pair[1].span.start)):
            words = " ".join((found.quote if found.is_doubtful else line.content).split())
            text = resolve(words, self.transcript.ended_at).replace(BETWEEN, ", ")
            part = getattr(summary, PART_BY_LABEL[line.part])
            if (line.part in OUR_PARTS) != (found.role != "customer"):
                self.dropped.append(Dropped(line.content, Reason.UNSUPPORTED))
            elif part and sum(map(len, [*part, text])) > PART_CHARACTERS:
                self.dropped.append(Dropped(line.content, Reason.NOTHING_LASTING))
            elif text not in quotes:
                part.append(text)
                quotes[text] = " ".join(found.quote.split())
                last_problem = line.part if line.part in PROBLEM else last_problem
        memory = as_memory(summary, "\n".join(quotes.values()), is_open_issue=last_problem == "issue")
        return memory and replace(memory, is_rewritten=True)

    def value(self, item: ProposedValue) -> Value | None:
        """A small model pairs real quotes with invented values, so the quote must bear the value out."""
        attribute = next((each for each in self.transcript.attributes if each.name == item.attribute), None)
        found = self.evidence.find(item.quote)
        if attribute and isinstance(found, Finding) and not PLACEHOLDER.search(str(item.value)):
            with suppress(ValueError):
                value = coerce(attribute, item.value)
                is_stated = not is_all(found.clauses, *NEVER_A_MEMORY, *SELDOM_A_MEMORY)
                if is_stated and stated.bears_out(attribute, value, found.quote, self.transcript.ended_at):
                    return Value(attribute.name, value, found.quote)
        reason = found if isinstance(found, Reason) else Reason.UNSUPPORTED
        self.dropped.append(Dropped(f"{item.attribute}: {item.value}", reason))
        return None


def tells_of_a_fix(found: Finding) -> bool:
    return found.odds("resolved", "done") > LIKELY or duration.odds(found.quote).fixed > LIKELY


def _end(day: date | None, quote: str, ended_at: datetime) -> date | None:
    """Models are poor at calendars, so the day must be within one that the quote names."""
    if day is None or day < ended_at.date():
        return None
    return day if any(each.first <= day <= each.last for each in periods(quote, ended_at)) else None


def _is_named(relation: ProposedRelation, text: str) -> bool:
    ends = {relation.subject, relation.object} - {CUSTOMER}
    return all(mentions(text, end.partition(":")[2].replace("_", " ")) for end in ends)


def _is_sound(relation: ProposedRelation) -> bool:
    ends = {relation.subject, relation.object}
    return (
        len(ends) == 2
        and bool(RELATIONSHIP.fullmatch(relation.relationship))
        and all(
            ENTITY.fullmatch(end) and end.isprintable() and not PLACEHOLDER.search(end.upper())
            for end in ends
        )
    )
