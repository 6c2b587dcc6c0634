"""A passage is a clause with as much of the exchange as it needs to stand alone, in the speakers' own words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from facts.overlap import weighted
from runs.extraction.clauses import Clause
from runs.extraction.types import Message

LASTING = ("profile", "preference", "sensitive", "plan")
MATTER = ("issue", "request", "reference", "resolved", "todo")
CONSENT = ("off_record", "forget", "forget_all")
KEEP_ODDS = 0.45
SURE_ODDS = 0.9
REQUEST_ODDS = 0.5
SENSITIVE_ODDS = 0.3
# Too much context does little harm and too little misleads, so these lean towards joining.
LINK_ODDS = 0.2
APART_ODDS = 0.75  # What is joined to a sensitive fact is forgotten and erased with it.
SHORT_ANSWER_WORDS = 3
WHOLE_ANSWER_WORDS = 12
QUESTION_CHARACTERS = 240
VAGUE_QUESTION = 1.0  # In rare words: "which one should we use?" has next to none.
CORRECTS_WITHIN_TURNS = 6
LONGEST_CLAUSES = 8


@dataclass(eq=False)
class Passage:
    messages: Sequence[Message]
    clauses: list[Clause]
    question: list[Clause] = field(default_factory=list)  # What the other speaker said to bring it about.

    def odds(self, *labels: str) -> float:
        return max(clause.odds(*labels) for clause in self.clauses)

    def best(self, *labels: str) -> str:
        return max(labels, key=self.odds)

    def label_among(self, labels: Sequence[str]) -> str:
        """A lasting fact may be spread over several labels, and still be the likeliest kind of thing."""
        lasting = [label for label in labels if label in LASTING]
        rest = [label for label in labels if label not in LASTING]
        if lasting and self.odds(*lasting) >= min(KEEP_ODDS, self.odds(*rest)):
            return "sensitive" if self.odds("sensitive") > SENSITIVE_ODDS else self.best(*lasting)
        return self.best(*rest)

    @property
    def is_corrected(self) -> bool:
        return any(clause.links["correction"] > LINK_ODDS for clause in self.clauses)

    @property
    def is_request(self) -> bool:
        """Not to keep something, or to forget it."""
        return self.clauses[0].odds(*CONSENT) > REQUEST_ODDS

    @property
    def is_wanted(self) -> bool:
        return self.odds(*LASTING, *MATTER) > KEEP_ODDS

    @property
    def words(self) -> str:
        return " … ".join(" ".join(line.split()) for line in self.lines(self.clauses))

    @property
    def text(self) -> str:
        asked = " ".join(" ".join(self.lines(self.question)).split())
        return f"{asked} → {self.words}" if asked else self.words

    @property
    def quote(self) -> str:
        """A line for each stretch of a turn."""
        return "\n".join(self.lines([*self.question, *self.clauses]))

    def lines(self, clauses: Iterable[Clause]) -> list[str]:
        lines: list[str] = []
        last = None
        for clause in sorted(clauses, key=lambda each: (each.turn, each.span.start)):
            source = self.messages[clause.turn].text
            if last and last.turn == clause.turn and source[last.span.end : clause.span.start].strip() == "":
                lines[-1] += source[last.span.end : clause.span.end]
            else:
                lines.append(clause.text)
            last = clause
        return lines


def of_customer(messages: Sequence[Message], clauses: Sequence[Clause]) -> list[Passage]:
    passages: list[Passage] = []
    asked: list[Clause] = []
    for _turn, said in groupby(clauses, lambda clause: clause.turn):
        turn = list(said)
        if turn[0].role == "agent":
            asked = turn
        elif turn[0].role == "customer":
            read_turn(messages, turn, asked, passages)
            asked = []
    return passages


def of_others(messages: Sequence[Message], clauses: Sequence[Clause]) -> list[Passage]:
    passages: list[Passage] = []
    for clause in clauses:
        if clause.role == "customer":
            continue
        last = passages[-1].clauses if passages else []
        goes_on = last and last[-1].turn == clause.turn and clause.links["continuation"] > 2 * LINK_ODDS
        if goes_on and len(last) < LONGEST_CLAUSES:
            last.append(clause)
        else:
            passages.append(Passage(messages, [clause]))
    return passages


def read_turn(
    messages: Sequence[Message], turn: list[Clause], asked: list[Clause], passages: list[Passage]
) -> None:
    is_short = sum(len(clause.text.split()) for clause in turn) <= WHOLE_ANSWER_WORDS
    for position, clause in enumerate(turn):
        own = Passage(messages, [clause])
        if position < 3 and is_answer(clause, asked):
            own.question = question_in(asked)
        is_apart = own.odds(*CONSENT, "instruction") > max(KEEP_ODDS, clause.links["correction"])
        earlier = None if is_apart else antecedent(clause, passages, own)
        last = passages[-1] if position else None
        # "Sure, how much is it?": the rest of a short answer may turn it round.
        if not earlier and last and last.question and last.is_wanted and is_short:
            earlier = last if own.odds(*CONSENT, "instruction", "talk") < 0.8 else None
        if earlier and len(earlier.clauses) < LONGEST_CLAUSES:
            earlier.clauses.append(clause)
            earlier.question = earlier.question or (own.question if earlier is last else [])
        else:
            passages.append(own)


def is_answer(clause: Clause, asked: list[Clause]) -> bool:
    if not asked:
        return False
    is_bare = len(clause.text.split()) <= SHORT_ANSWER_WORDS and asked[-1].label == "ask"
    return clause.links["answer"] > (LINK_ODDS / 4 if is_bare else LINK_ODDS)


def question_in(turn: list[Clause]) -> list[Clause]:
    """The last question, after the clause that gives its options if there is one."""
    said = [clause for clause in turn if clause.label != "talk"] or turn
    last = max((at for at, clause in enumerate(said) if clause.label == "ask"), default=len(said) - 1)
    question = said[last:]
    is_vague = sum(weighted(said[last].text).values()) < VAGUE_QUESTION
    if last and is_vague and said[last - 1].label in ("claim", "ask", "live", "steps"):
        question.insert(0, said[last - 1])
    return question if sum(len(each.text) for each in question) <= QUESTION_CHARACTERS else [said[last]]


def antecedent(clause: Clause, passages: list[Passage], own: Passage) -> Passage | None:
    """The passage that the clause goes on with, or corrects."""
    recent = [each for each in passages[-8:] if clause.turn - each.clauses[-1].turn <= CORRECTS_WITHIN_TURNS]
    if not recent or recent[-1].odds(*CONSENT, "instruction") > KEEP_ODDS:
        return None
    if clause.links["correction"] > LINK_ODDS:
        return next((each for each in reversed(recent) if each.is_wanted), None)
    if own.odds("guess", "ask", "live") > 0.6 and len(clause.text.split()) > SHORT_ANSWER_WORDS:
        return None
    before = recent[-1].clauses[-1]
    if clause.turn - before.turn > 2 or own.question:
        return None
    is_short, least = len(clause.text.split()) < SHORT_ANSWER_WORDS, LINK_ODDS
    is_finished, gap = before.text[-1] in ".!?", clause.turn - before.turn
    if is_short and gap == 1 and not is_finished:
        least = LINK_ODDS / 4
    elif (
        not is_short and min(own.odds(*LASTING), before.odds(*LASTING)) > SURE_ODDS
    ):  # Each is a fact by itself.
        least = LINK_ODDS + 0.35 * (is_finished + (gap == 2))
    is_other = own.odds(*LASTING, *MATTER) - own.odds("sensitive") > SURE_ODDS
    if gap and not is_short and is_other and before.odds("sensitive") > SURE_ODDS:
        least = max(least, APART_ODDS)
    return recent[-1] if clause.links["continuation"] + clause.links["correction"] > least else None
