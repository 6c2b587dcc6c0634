"""Spaces take turns, one job at a time, so that insights never crowd out extraction."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from insights.actions import screening, tallying
from insights.actions.themes import find_themes
from insights.models import Digest
from spaces.jobs import keep_trying
from spaces.locks import changing
from spaces.models import Erasure, Event, Job, Space

SOONEST = timedelta(seconds=50)
LATEST = timedelta(hours=1)
THEMES_LAST = timedelta(hours=1)
SCREENING_SECONDS = 10
FACTS_COUNTED_A_MINUTE = 200_000


def refresh_insights(job: Job, everything: bool = False) -> dict[str, int]:
    """Without `everything`, the slow parts are done only when they are due."""
    space, now = job.own_space, timezone.now()
    with changing():
        digest, _created = Digest.objects.update_or_create(space=space, defaults={"started_at": now})
    space.jobs.filter(kind=job.kind, status=Job.Status.DONE, finished_at__lt=now - LATEST).delete()
    tallying.tally(digest)
    try:
        screened = screening.screen(space, SCREENING_SECONDS)
    finally:  # Counting needs no model, so it goes on without one.
        if everything or count_is_due(digest, now):
            tallying.count(digest)
    if everything or themes_are_due(digest, now):
        find_themes(digest)
    queue_next(after=job)
    return {"screened": screened}


def count_is_due(digest: Digest, now: datetime) -> bool:
    pause = min(timedelta(minutes=digest.counts.get("facts", 0) // FACTS_COUNTED_A_MINUTE), LATEST)
    return digest.counted_at is None or now - digest.counted_at >= pause


def themes_are_due(digest: Digest, now: datetime) -> bool:
    """At once after an erasure, since a centre is the mean of its facts' vectors."""
    space, last = digest.space, digest.themed_at
    if last is None or space.themes.exclude(model=space.indexed_model).exists():
        return True
    if Erasure.objects.filter(created_at__gte=last - tallying.SETTLES_IN).exists():
        return True
    has_changed = space.events.filter(is_read=False, created_at__gte=last).exists()
    is_young = digest.counts.get("facts", 0) < FACTS_COUNTED_A_MINUTE and not space.themes.exists()
    return has_changed and (is_young or now - last >= THEMES_LAST)


def queue_next(after: Job | None = None) -> None:
    """Queue the space that has waited longest. Upkeep calls this every minute, and so does each job as it ends."""
    busy = Job.objects.filter(kind=Job.Kind.INSIGHTS, status__in=Job.UNFINISHED)
    if (busy.exclude(pk=after.pk) if after else busy).exists():
        return
    now, last = timezone.now(), OuterRef("digest__started_at")
    has_news = (
        Exists(Event.objects.filter(space=OuterRef("pk"), created_at__gte=last - tallying.SETTLES_IN))
        | Exists(Erasure.objects.filter(created_at__gte=last))
        | Exists(screening.unscreened().filter(space=OuterRef("pk")))
    )
    due = Q(digest__started_at=None) | Q(digest__started_at__lt=now - LATEST)
    due |= Q(has_news, digest__started_at__lt=now - SOONEST)
    spaces = Space.objects.filter(due).exclude(pk__in=busy.values("space"))
    if space := spaces.order_by(F("digest__started_at").asc(nulls_first=True), "id").first():
        keep_trying(Job.Kind.INSIGHTS, space)
