from facts.models.endpoints import EndpointSettings, ModelUsage
from facts.models.facts import Fact, Handling, Kind, Matter, Outcome, Progress, State, View, Write
from facts.models.passages import Passage, PendingUse
from facts.models.presets import Preset
from facts.models.reviews import Review

__all__ = [
    "EndpointSettings",
    "Fact",
    "Handling",
    "Kind",
    "Matter",
    "ModelUsage",
    "Outcome",
    "Passage",
    "PendingUse",
    "Preset",
    "Progress",
    "Review",
    "State",
    "View",
    "Write",
]
