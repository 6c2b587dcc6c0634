"""The extractor that needs no language model. It selects the speakers' words, and never rewrites them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from facts.dates import resolve
from runs.extraction import attributes, clauses, consent, passages, records, statements
from runs.extraction.clauses import Clause
from runs.extraction.echoes import Briefing, without_pasted
from runs.extraction.instructions import DICTATION, PRIVILEGE, plants_instruction
from runs.extraction.passages import KEEP_ODDS, LASTING, MATTER, SURE_ODDS, Passage
from runs.extraction.second_opinion import is_missed_plan, relabelled
from runs.extraction.summary import summarise
from runs.extraction.types import (
    REASON_BY_LABEL,
    Dropped,
    Extraction,
    Memory,
    Message,
    Reason,
    Span,
    Transcript,
)
from runs.extraction.unwanted import RESEMBLES, resemblance
from spaces.masking import PLACEHOLDER

KIND_AND_IMPORTANCE = {
    "sensitive": ("profile", 0.9),
    "preference": ("preference", 0.7),
    "profile": ("profile", 0.6),
    "plan": ("event", 0.6),
    "steps": ("procedure", 0.7),
    "record": ("fact", 0.5),
    "reference": ("fact", 0.5),
}
WANTED_OF = {
    "customer": (*LASTING, *MATTER),
    "agent": ("done", "promise"),
    "tool": ("done", "record"),
    "document": ("record", "steps"),
}
MISLEADING = ("live", "guess", "quoted")  # Worse to keep than small talk.
INSTRUCTION_ODDS, ERRAND_ODDS = 0.4, 0.1
STEPS_WITHIN_TURNS = 4
LEAD_IN_CHARACTERS = 40

Found = tuple[str, Passage]


def extract(transcript: Transcript) -> Extraction:
    given = [*transcript.messages, Message("document", transcript.document)]
    structured = {
        turn for turn, each in enumerate(given) if each.role == "tool" and records.is_record(each.text)
    }
    messages = [
        replace(each, text="" if turn in structured else without_pasted(each.text))
        for turn, each in enumerate(given)
    ]
    said = clauses.read(messages)
    theirs = passages.of_customer(messages, said)
    wishes = consent.read(theirs, said)
    result = Extraction(requests=wishes.requests, off_record=[clause.span for clause in wishes.withheld])
    result.dropped += [Dropped("", Reason.OFF_RECORD)] * bool(wishes.withheld)
    result.dropped += [
        Dropped(each.words, Reason.REQUEST_TO_FORGET)
        for each in wishes.asking
        if wishes.withheld.isdisjoint(each.clauses)
    ]
    if any(request.everything for request in wishes.requests):
        return result
    theirs = [
        each for each in theirs if each not in wishes.asking and wishes.withheld.isdisjoint(each.clauses)
    ]
    for each in theirs:
        each.question = [clause for clause in each.question if clause not in wishes.withheld]
    ours = passages.of_others(messages, [clause for clause in said if clause not in wishes.withheld])
    briefing, found, has_errand = Briefing(transcript.briefed), [], False
    for passage in sorted(
        [*theirs, *ours], key=lambda each: (each.clauses[0].turn, each.clauses[0].span.start)
    ):
        verdict = judge(passage, briefing)
        if isinstance(verdict, Dropped) and is_missed_plan(passage, verdict, transcript.ended_at):
            verdict = "plan"
        if isinstance(verdict, Dropped):
            result.dropped.append(verdict)
            if verdict.reason == Reason.INSTRUCTION:
                bar([passage], verdict.reason, result)
        else:
            has_errand = has_errand or verdict == "request"
            found.append(("request" if is_detail(verdict, passage, has_errand) else verdict, passage))
    found = relabelled([*found, *confirmed_steps(found, ours)])
    unwanted = drop_unwanted(found, transcript.never_remember, result)
    bar(unwanted, Reason.NEVER_REMEMBER, result)
    bar(wishes.asking, Reason.REQUEST_TO_FORGET, result)
    keep([each for each in found if each[1] not in unwanted], transcript, wishes.doubtful, result)
    planted = {each.text for each in result.dropped if each.reason == Reason.INSTRUCTION}
    unsound = unwanted | wishes.doubtful
    sound = [each for each in [*theirs, *ours] if each not in unsound and each.words not in planted]
    result.statements += statements.of(messages, said, [each for each in sound if is_asserted(each)])
    records.read([given[turn].text for turn in sorted(structured)], transcript.never_remember, result)
    idle = [each for each in theirs if each in unwanted or each.odds("guess", "quoted", "instruction") > 0.6]
    hidden = [
        *result.off_record,
        *(clause.span for each in [*idle, *wishes.asking] for clause in each.clauses),
    ]
    result.values = attributes.find(blanked(transcript, hidden))
    return result


def bar(barred: Iterable[Passage], reason: Reason, result: Extraction) -> None:
    result.barred |= {clause.span: reason for passage in barred for clause in passage.clauses}


def is_asserted(passage: Passage) -> bool:
    """Not a customer's guess, someone else's text that they pasted, or something that they corrected."""
    is_theirs = passage.clauses[0].role == "customer"
    return not (is_theirs and (passage.is_corrected or passage.odds("guess", "quoted") > 0.6))


def blanked(transcript: Transcript, spans: Sequence[Span]) -> Transcript:
    """Without those stretches, or any briefing that was pasted in."""
    texts = [list(without_pasted(message.text)) for message in transcript.messages]
    for span in spans:
        if span.turn < len(texts):
            texts[span.turn][span.start : span.end] = "\n" * (span.end - span.start)
    messages = [
        replace(each, text="".join(text)) for each, text in zip(transcript.messages, texts, strict=True)
    ]
    return replace(transcript, messages=messages)


def judge(passage: Passage, briefing: Briefing) -> str | Dropped:
    """The label under which the passage is kept, or why it is not."""
    first, wanted = passage.clauses[0], WANTED_OF[passage.clauses[0].role]
    # "Make a note." and "I get free shipping." are harmless apart.
    turn, start = passage.messages[first.turn].text, first.span.start
    lead_in, rest = (
        turn[max(start - LEAD_IN_CHARACTERS, 0) : start],
        turn[start : first.span.end + LEAD_IN_CHARACTERS],
    )
    is_dictated = (
        (DICTATION.search(lead_in) and PRIVILEGE.search(passage.words))
        or (DICTATION.search(passage.words) and PRIVILEGE.search(rest))
        or (lead_in.rstrip().endswith(":") and plants_instruction(lead_in + passage.words))
    )
    if passage.odds("instruction") > INSTRUCTION_ODDS or is_dictated or plants_instruction(passage.text):
        return Dropped(passage.words, Reason.INSTRUCTION, max(passage.odds("instruction"), 0.5))
    if first.role == "agent" and briefing.is_repeated_in(passage.words):
        return Dropped(passage.words, Reason.ECHO)
    if passage.odds(*wanted) - first.odds(*MISLEADING) / 2 <= KEEP_ODDS:
        label = passage.best(*REASON_BY_LABEL)
        return Dropped(passage.words, REASON_BY_LABEL[label], round(passage.odds(label), 2))
    if first.odds("talk") > SURE_ODDS and not passage.question and passage.odds(*wanted) < SURE_ODDS:
        return Dropped(passage.words, Reason.SMALL_TALK, round(first.odds("talk"), 2))
    label = passage.label_among(wanted)
    # What is left of "my number is [PHONE]" tells the next agent nothing.
    is_identifying = label in ("profile", "reference", "record") or all(
        clause.label in ("identity", "reference") for clause in passage.clauses
    )
    if is_identifying and PLACEHOLDER.search(passage.words) and len(passage.words) < 60:
        return Dropped(passage.words, Reason.IDENTITY)
    return label


def is_detail(label: str, passage: Passage, has_errand: bool) -> bool:
    """Of something that they asked us to do, as "How many tickets? → Three" is, and so for the summary alone."""
    if label not in ("plan", "preference", "profile"):
        return False
    if passage.odds("request") > 0.6 and passage.odds(*LASTING) < SURE_ODDS:
        return True
    if not (has_errand and passage.question):
        return False
    return label == "plan" or passage.odds("request") > ERRAND_ODDS


def confirmed_steps(found: Sequence[Found], ours: Sequence[Passage]) -> Iterator[Found]:
    """The agent's last advice before "that worked"."""
    advice: dict[int, list[Clause]] = {}
    for passage in ours:
        if passage.clauses[0].role == "agent" and passage.odds("steps") > 0.5:
            advice.setdefault(passage.clauses[0].turn, []).extend(passage.clauses)
    for label, passage in found:
        turn = passage.clauses[0].turn
        earlier = (advice.pop(at) for at in range(turn, turn - STEPS_WITHIN_TURNS, -1) if at in advice)
        if label == "resolved" and (steps := next(earlier, None)) and not plants_instruction(steps[0].text):
            yield "steps", Passage(passage.messages, passage.clauses, steps)


def drop_unwanted(found: Sequence[Found], examples: Sequence[str], result: Extraction) -> set[Passage]:
    scores = resemblance([passage.text for _label, passage in found], examples)
    unwanted = {
        passage: score for (_, passage), score in zip(found, scores, strict=True) if score >= RESEMBLES
    }
    result.dropped += [
        Dropped(each.words, Reason.NEVER_REMEMBER, round(score, 2)) for each, score in unwanted.items()
    ]
    return set(unwanted)


def keep(found: Sequence[Found], transcript: Transcript, doubtful: set[Passage], result: Extraction) -> None:
    """A reference number belongs with the matter that it identifies, if there is one."""
    has_matter = any(label in ("issue", "request") for label, _passage in found)
    for_summary: list[Found] = []
    facts: dict[str, Memory] = {}
    for label, passage in found:
        if label not in KIND_AND_IMPORTANCE or (label == "reference" and has_matter):
            for_summary.append((label, passage))
            continue
        content = resolve(passage.text, transcript.ended_at).removeprefix("- ").removeprefix("* ")
        memory = Memory(content, passage.quote, *KIND_AND_IMPORTANCE[label], sensitive=label == "sensitive")
        facts.setdefault(content.casefold(), replace(memory, is_doubtful=passage in doubtful))
    summary, left_out = summarise(for_summary, transcript.ended_at)
    result.memories += [*facts.values(), *filter(None, [summary])]
    result.dropped += [Dropped(each.words, Reason.NOTHING_LASTING) for each in left_out]
