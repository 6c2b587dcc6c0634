from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from facts.models import Fact, Write
from spaces.models import Change, Event


class Wordings:
    """The wordings that some reads were given, fetched together."""

    def __init__(self, reads: Sequence[Event], facts: dict[int, Fact]) -> None:
        self.facts = facts
        results = [(read, each) for read in reads for each in read.detail["results"] if each["fact"] in facts]
        changes = Change.objects.filter(
            table=Fact._meta.label_lower,
            row__in={each["fact"] for _read, each in results if "version" not in each},
            before__has_key="wording_id",
        )
        self.replaced: dict[int, list[tuple[datetime, int]]] = defaultdict(list)
        for fact, until, wording in changes.order_by("id").values_list(
            "row", "event__created_at", "before__wording_id"
        ):
            self.replaced[fact].append((until, wording))
        self.writes = Write.objects.only("summary").in_bulk({self.version(*each) for each in results})

    def version(self, read: Event, result: dict[str, Any]) -> int:
        """Older events name none. Theirs is the wording that the journal next saw replaced, or else today's."""
        later = (wording for until, wording in self.replaced[result["fact"]] if until > read.created_at)
        return result.get("version") or next(later, self.facts[result["fact"]].wording_id)

    def given(self, read: Event, result: dict[str, Any]) -> Write | None:
        return self.writes.get(self.version(read, result))
