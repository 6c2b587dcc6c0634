from facts.models.facts import Fact, Kind, Outcome, State, Write
from facts.models.passages import Passage, PendingUse

__all__ = ["Fact", "Kind", "Outcome", "Passage", "PendingUse", "State", "Write"]
