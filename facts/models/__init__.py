from facts.models.facts import Fact, Handling, Kind, Outcome, State, View, Write
from facts.models.passages import Passage, PendingUse
from facts.models.presets import Preset
from facts.models.reviews import Review

__all__ = [
    "Fact",
    "Handling",
    "Kind",
    "Outcome",
    "Passage",
    "PendingUse",
    "Preset",
    "Review",
    "State",
    "View",
    "Write",
]
