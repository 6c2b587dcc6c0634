from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """The outcome of one check. Unless all is well, its text also says what to do."""

    level: Literal["ok", "warning", "error"]
    text: str
