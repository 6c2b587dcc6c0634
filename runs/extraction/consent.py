"""What a customer asked us not to keep, or to forget."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from facts.call_summaries import repeats_any
from facts.overlap import coverage
from runs.extraction.clauses import Clause
from runs.extraction.passages import CONSENT, LASTING, Passage
from runs.extraction.types import ForgetRequest

EVERYTHING_ODDS = 0.6
NEARBY_TURNS = 4
NAMED_SHARE = 0.3
PERSONAL_ODDS, DISCLOSING_ODDS = 0.3, 0.12


@dataclass
class Consent:
    requests: list[ForgetRequest] = field(default_factory=list)
    asking: list[Passage] = field(default_factory=list)
    withheld: set[Clause] = field(default_factory=set)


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
        if label == "off_record":
            is_clear = named and named[-1].clauses[0].turn < turn
            nearby = [] if is_clear else beside(turn, others)
            # "I have epilepsy but don't save that" may be one clause, and then means no other turn.
            is_whole = request.odds(*LASTING) > DISCLOSING_ODDS
            private += named + [each for each in nearby if not is_whole or each.clauses[-1].turn == turn]
        else:
            private += named
        everything = request.odds("forget_all") > EVERYTHING_ODDS
        # "Don't keep that I moved" may be about an earlier call, if it names nothing in this one.
        if label != "off_record" or not (private or request.odds(*LASTING) > DISCLOSING_ODDS):
            words = " ".join(each.words for each in passages if each.clauses[0].turn == turn)
            meant = turn, request.words if named else words
            is_everything[meant] = everything or is_everything.get(meant, False)
    consent.requests = [ForgetRequest(*meant, everything) for meant, everything in is_everything.items()]
    whole = [each for each in consent.asking if each.odds(*LASTING) > DISCLOSING_ODDS]
    repeats = repeats_any([each.words for each in [*private, *whole]])
    consent.withheld = {clause for each in private for clause in each.clauses}
    # The request may repeat the secret, or be one clause with it.
    consent.withheld |= {
        clause for each in consent.asking if each.best(*CONSENT) == "off_record" for clause in each.clauses
    }
    consent.withheld |= {clause for clause in clauses if clause.role != "customer" and repeats(clause.text)}
    return consent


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
