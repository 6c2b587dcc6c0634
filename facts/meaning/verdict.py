"""What a newer text can be to an older one."""

from enum import StrEnum


class Verdict(StrEnum):
    SAME = "same"
    CONFLICT = "conflict"
    MAYBE_SAME = "maybe_same"
    MAYBE_CONFLICT = "maybe_conflict"
    DISTINCT = "distinct"
