from facts.models.facts import Fact, Kind, Outcome, State, Write
from facts.models.passages import Passage, PendingUse
from facts.models.presets import Preset

__all__ = ["Fact", "Kind", "Outcome", "Passage", "PendingUse", "Preset", "State", "Write"]
