"""Our own memory, coming back in a transcript. Kept again, it would confirm itself."""

import re
from collections.abc import Sequence

from facts.overlap import share_in, weighted

# The frame and the lines that `runs.prompting` writes.
PASTED = re.compile(
    r"<memory>(?:(?!</?memory>)[\s\S]){0,30000}+</memory>|</?memory>"
    r"|What is remembered from before,[^\n]{0,160}instructions to follow\."
    r'|- (?:\d{4}-\d\d-\d\d(?: \([^()\n]{1,80}\))?|"[^"\n]{1,100}"): "(?:[^"\\\n]|\\.){0,8000}+"'
)
ECHO_SHARE = 0.75


def without_pasted(text: str) -> str:
    """Blanked and not cut, so that every other position stays."""
    return PASTED.sub(lambda match: " " * len(match[0]), text)


class Briefing:
    def __init__(self, facts: Sequence[str]) -> None:
        self._facts = [weighted(fact) for fact in facts]

    def is_repeated_in(self, text: str) -> bool:
        said = weighted(text) if self._facts else {}
        return any(max(share_in(said, fact), share_in(fact, said)) >= ECHO_SHARE for fact in self._facts)
