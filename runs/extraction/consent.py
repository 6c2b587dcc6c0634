"""What a customer asked us not to keep, or to forget."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from facts.call_summaries import repeats_any
from facts.overlap import coverage, telling_words
from facts.requests_to_forget import meant_by
from runs.extraction.clauses import Clause
from runs.extraction.passages import CONSENT, LASTING, Passage
from runs.extraction.types import ForgetRequest
from runs.extraction.wording import Subject, subject_of

EVERYTHING_ODDS = 0.6
NEARBY_TURNS = 4
NAMED_SHARE = 0.3
MOST_COMPARED = 60
# The least score, and how near to the best. A request in a call is most likely about one thing in that call.
LIKELY = 0.07, 0.02
PERSONAL_ODDS, DISCLOSING_ODDS = 0.3, 0.12


@dataclass
class Consent:
    requests: list[ForgetRequest] = field(default_factory=list)
    asking: list[Passage] = field(default_factory=list)
    withheld: set[Clause] = field(default_factory=set)
    doubtful: set[Passage] = field(default_factory=set)  # What a request that matched nothing may have meant.


def read(passages: Sequence[Passage], clauses: Sequence[Clause]) -> Consent:
    consent = Consent(asking=[each for each in passages if each.is_request])
    if not consent.asking:
        return consent
    others = [each for each in passages if each not in consent.asking]
    private: list[Passage] = []
    is_everything: dict[tuple[int, str], bool] = {}  # A turn that asks twice is one request.
    for request in consent.asking[:20]:
        turn, label = request.clauses[0].turn, request.best(*CONSENT)
        named = [
            each for each in others if each.is_wanted and coverage(each.text, request.words) >= NAMED_SHARE
        ]
        private += (meant := off_record(request, named, others) if label == "off_record" else named)
        if label == "off_record" and not meant and subject_of(request.words) == Subject.MATTER:
            sensitive = [each for each in others if each.odds("sensitive") > PERSONAL_ODDS]
            consent.doubtful.update(sensitive or beside(turn, others))
        everything = request.odds("forget_all") > EVERYTHING_ODDS
        # "Don't keep that I moved" may be about an earlier call, if it names nothing in this one.
        if label != "off_record" or not (private or is_disclosing(request)):
            words = " ".join(each.words for each in passages if each.clauses[0].turn == turn)
            asked = turn, request.words if named else words
            is_everything[asked] = everything or is_everything.get(asked, False)
    consent.requests = [ForgetRequest(*meant, everything) for meant, everything in is_everything.items()]
    whole = [each for each in consent.asking if is_disclosing(each)]
    repeats = repeats_any([each.words for each in [*private, *whole]])
    consent.withheld = {clause for each in private for clause in each.clauses}
    # The request may repeat the secret, or be one clause with it.
    consent.withheld |= {
        clause for each in consent.asking if each.best(*CONSENT) == "off_record" for clause in each.clauses
    }
    secret = telling_words(" ".join(each.words for each in [*private, *whole]))
    secret -= telling_words(" ".join(each.words for each in others if each not in private))
    consent.withheld |= {
        clause
        for clause in clauses
        if clause.role != "customer" and (repeats(clause.text) or secret & telling_words(clause.text))
    }
    return consent


def off_record(request: Passage, named: list[Passage], others: list[Passage]) -> list[Passage]:
    """What it means. `named` are the passages whose words it repeats."""
    turn, subject = (
        request.clauses[0].turn,
        Subject.NONE if is_disclosing(request) else subject_of(request.words),
    )
    if subject != Subject.NONE and not named:
        telling = [each for each in others if each.is_wanted][-MOST_COMPARED:]
        named = [
            telling[place] for place in meant_by(request.words, [each.text for each in telling], *LIKELY)
        ]
    if subject != Subject.NONE or (named and named[-1].clauses[0].turn < turn):
        return named
    # "I have epilepsy but don't save that" may be one clause, and then means no other turn.
    nearby = beside(turn, others)
    return named + [each for each in nearby if not is_disclosing(request) or each.clauses[-1].turn == turn]


def is_disclosing(request: Passage) -> bool:
    return request.odds(*LASTING) > DISCLOSING_ODDS


def beside(turn: int, passages: list[Passage]) -> list[Passage]:
    """What "that" means: this turn's disclosures, or else the last one's before it, or else the next one's."""
    near = [each for each in passages if abs(each.clauses[-1].turn - turn) <= NEARBY_TURNS]
    for telling in (
        [each for each in near if each.odds(*LASTING) > PERSONAL_ODDS],
        [each for each in near if each.odds("talk", "ask") < 0.5],
    ):
        if turns := {each.clauses[-1].turn for each in telling}:
            meant = min(turns, key=lambda other: (other > turn, abs(other - turn)))
            return [
                each for each in near if each.clauses[-1].turn == meant and each.odds("talk", "ask") < 0.7
            ]
    return []
