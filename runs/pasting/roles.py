"""Tells the customer from the agent by what each says, with the extractor's classifier."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import log
from statistics import fmean

from runs.extraction import clauses
from runs.extraction.passages import CONSENT, LASTING, MATTER
from runs.extraction.types import Message
from runs.pasting.labels import Said

OTHER = {"customer": "agent", "agent": "customer"}
ONLY_SAID_BY = {
    "customer": (*LASTING, *MATTER, *CONSENT, "guess", "identity", "quoted", "instruction"),
    "agent": ("done", "promise", "steps", "claim"),
}
TURNS_READ, CHARACTERS_READ = 40, 300
EVEN_LEAN = 0.7  # That of an average turn: the customer has more labels.
TAKING_TURNS = 2.0  # How much evidence it takes to give one speaker two turns in a row.


def leans(texts: Sequence[str]) -> list[float]:
    """For each of the first turns, above zero if it sounds like the customer's.

    The classifier needs a role, so each turn is read in both. A customer's words that are read as the agent's
    still keep some odds of the customer's labels, and the other way round.
    """
    texts, roles = texts[:TURNS_READ], list(OTHER)
    readings = [
        [Message(roles[(turn + shift) % 2], text[:CHARACTERS_READ]) for turn, text in enumerate(texts)]  # type: ignore[arg-type]
        for shift in (0, 1)
    ]
    odds = defaultdict(list)
    for reading in clauses.read_each(readings):
        for clause in reading:
            role = OTHER[clause.role]
            odds[clause.turn, role].append(log(max(clause.odds(*ONLY_SAID_BY[role]), 1e-12)))
    return [
        (fmean(odds[turn, "customer"] or [0]) - fmean(odds[turn, "agent"] or [0])) / 2 - EVEN_LEAN
        for turn in range(len(texts))
    ]


def of_speakers(turns: Sequence[Said], settled: Mapping[str, str]) -> dict[str, str]:
    """The role of each label. Where there are two speakers or more, someone has each role."""
    turns = [turn for turn in turns if settled.get(turn.label) != "tool"]
    labels = list(dict.fromkeys(turn.label for turn in turns))
    unknown = [label for label in labels if label not in settled]
    taken = {settled[label] for label in labels if label in settled}
    if not unknown or (len(unknown) == 1 and len(taken) < len(OTHER)):
        return {**settled, **dict.fromkeys(unknown, "agent" if "customer" in taken else "customer")}
    heard: dict[str, list[float]] = defaultdict(list)
    for turn, lean in zip(turns, leans([turn.text for turn in turns]), strict=False):
        heard[turn.label] += [lean] * len(turn.text[:CHARACTERS_READ].split())  # An "ok" says little.
    means = {label: fmean(each) for label, each in heard.items()}
    middle = (max(means.values()) + min(means.values())) / 2
    return {
        **settled,
        **{label: "customer" if means.get(label, middle - 1) >= middle else "agent" for label in unknown},
    }


def of_turns(texts: Sequence[str], settled: Mapping[int, str]) -> list[str]:
    """For turns with no labels: the likeliest run of roles, given that speakers tend to take turns."""
    evidence = leans(texts) if len(texts) > 1 else []
    best: dict[str, tuple[float, list[str]]] = {"": (0, [])}
    for turn in range(len(texts)):
        lean = evidence[turn] if turn < len(evidence) else 0
        following = {}
        for role in [settled[turn]] if turn in settled else OTHER:
            score, path = max(
                (score + TAKING_TURNS * (last != role), path) for last, (score, path) in best.items()
            )
            following[role] = score + lean * (role == "customer"), [*path, role]
        best = following
    return max(best.values())[1]
