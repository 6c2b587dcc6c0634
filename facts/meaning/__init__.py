"""The guard on meaning: whether a newer text restates an older one, contradicts it, or is another fact."""

from facts.meaning.comparison import NEAR, compare
from facts.meaning.verdict import Verdict

__all__ = ["NEAR", "Verdict", "compare"]
