"""Puts facts together and takes them apart. Members keep their rows, so nothing is lost either way.

A merged fact is searched through copies of its members' passages. Each detail is then found exactly as
it was before, and no embedding is needed.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import connection
from django.utils import timezone

from facts.models import Fact, Handling, Outcome, State, Write
from facts.restatement import DATED_KINDS, folded
from facts.summaries import content_digest, summarise
from spaces.journal import Journal
from spaces.models import Space
from spaces.queries.workspace import workspace_zone

STRONGER_PER_MEMBER = 0.05
COPY_PASSAGES = """
    INSERT INTO facts_passage (space_id, scope_id, fact_id, wording_id, model, position, place, terms, vector)
    SELECT space_id, scope_id, %s, %s, model, row_number() OVER (ORDER BY id) - 1, place, terms, vector
    FROM facts_passage WHERE wording_id = ANY(%s) AND model = %s
"""


def listing(members: Sequence[Fact]) -> str:
    """The members' own words, a line each. An event that recurs is one line with its days."""
    moments = defaultdict(list)
    for member in sorted(members, key=lambda member: (member.observed_at, member.pk)):
        moments[" ".join(member.content.split())].append(member.observed_at)
    if members[0].kind in DATED_KINDS:
        return "\n".join(f"{content} ({days_of(observed)})" for content, observed in moments.items())
    return "\n".join(moments)


def days_of(moments: Iterable[datetime]) -> str:
    zone = workspace_zone()
    return ", ".join(dict.fromkeys(moment.astimezone(zone).date().isoformat() for moment in moments))


def combined(members: Sequence[Fact], content: str) -> dict[str, Any]:
    importance = max(member.importance for member in members) + STRONGER_PER_MEMBER * (len(members) - 1)
    return {
        "content": content,
        "summary": summarise(content.replace("\n", " · ")),
        "importance": round(min(importance, 1), 4),
        "observed_at": max(member.observed_at for member in members),
    }


def new_wording(journal: Journal, members: Sequence[Fact], stated: dict[str, Any]) -> Write:
    like = members[0]
    source = {"actor": journal.event.actor, "outcome": Outcome.MERGED, "created_at": timezone.now()}
    return journal.add(
        Write(
            scope_id=like.scope_id,
            kind=like.kind,
            matter=like.matter,
            metadata=like.metadata,
            **stated,
            **source,
        )
    )


def index_as_members(space: Space, wording: Write, members: Sequence[Fact]) -> None:
    with connection.cursor() as cursor:
        copied = [member.wording_id for member in members]
        cursor.execute(COPY_PASSAGES, [wording.fact_id, wording.pk, copied, space.indexed_model])


def merge(journal: Journal, members: Sequence[Fact], content: str = "") -> Fact:
    """The space's model must be held, and the members' scope locked."""
    wording = new_wording(journal, members, combined(members, content or listing(members)))
    merged = wording.fact = journal.add(Fact.stating(journal.space, wording, Handling.MERGED))
    merged.wording = wording
    merged.written_at = max(member.written_at for member in members)
    for count in ("times_written", "times_reused", "times_useful", "times_wrong"):
        setattr(merged, count, sum(getattr(member, count) for member in members))
    for member in members:
        journal.change(member, status=State.CONSOLIDATED, successor_id=merged.pk)
    index_as_members(journal.space, wording, members)
    return merged


def refresh_merged(journal: Journal, ids: Iterable[int | None]) -> None:
    """Reword the merged facts among these from the members that they still have."""
    if not (ids := set(ids) - {None}):
        return
    journal.flush()
    for merged in Fact.objects.present().filter(id__in=ids, handling=Handling.MERGED):
        members = list(merged.predecessors.filter(status=State.CONSOLIDATED))
        if len(members) < 2:
            dissolve(journal, merged, members)
            continue
        stated = combined(members, listing(members))
        wording = new_wording(journal, members, stated)
        wording.fact = merged
        times = sum(member.times_written for member in members)
        journal.change(
            merged,
            **stated,
            wording_id=wording.pk,
            digest=content_digest(wording.content),
            times_written=times,
        )
        index_as_members(journal.space, wording, members)


def dissolve(journal: Journal, merged: Fact, members: Iterable[Fact]) -> None:
    """The members take over whatever had become of the merged fact."""
    for member in members:
        journal.change(
            member, status=merged.status, expires_at=merged.expires_at, successor_id=merged.successor_id
        )
    journal.change(merged, **Fact.ABSENT)


def absorb(journal: Journal, kept: Fact, duplicate: Fact) -> None:
    """Fold one stored fact into another."""
    journal.change(kept, **folded(kept, duplicate, duplicate.times_written))
    journal.change(duplicate, status=State.CONSOLIDATED, successor_id=kept.pk)


def release(journal: Journal, fact: Fact) -> None:
    """If the fact was consolidated, let it stand by itself again."""
    if fact.status == State.CONSOLIDATED and (head := fact.successor):
        journal.change(fact, status=State.LIVE, successor_id=None)
        journal.change(head, times_written=max(head.times_written - fact.times_written, 1))
        refresh_merged(journal, [head.pk])
