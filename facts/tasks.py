from datetime import timedelta

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from facts import llm
from facts.actions import backdating, consolidating, judging, reembedding
from facts.models import Passage
from facts.queries.reviews import waiting
from facts.search import hnsw
from spaces.access import Grant
from spaces.jobs import keep_trying
from spaces.models import Event, Job, Space

READS_PRUNED_AT_ONCE = 20_000
TIMING_SECONDS = 5


def reembed(job: Job) -> None:
    reembedding.reembed(job.own_space, job.report)


def embed_missing(job: Job) -> None:
    reembedding.embed_missing(job.own_space, job.report)


def build_index(job: Job) -> None:
    hnsw.build_index(job.own_space)


def move_fresh_in(job: Job) -> None:
    hnsw.move_fresh_in(job.own_space)


def judge_reviews(job: Job) -> dict[str, int]:
    return {"judged": judging.judge_all(Grant(job.own_space))}


def consolidate(job: Job, dry_run: bool) -> dict[str, int]:
    event = job.own_space.events.filter(pk=job.result.get("event"), undone=False).first()
    if event is None or dry_run:
        with transaction.atomic():
            event = consolidating.begin(Grant(job.own_space, job.actor), dry_run)
            Job.objects.filter(pk=job.pk).update(result={"event": event.pk})
    consolidating.Consolidation(event, job.own_space, dry_run).run(job.report)
    return {"event": event.pk} | {
        name: event.detail[name] for name in ("merged", "members", "folded", "decayed")
    }


def upkeep() -> None:
    """Runs every minute."""
    backdating.time_old_facts(TIMING_SECONDS)
    for space in Space.objects.all():
        prune_reads(space)
        if consolidating.is_due(space):
            consolidating.start(Grant(space))
        if llm.is_configured() and waiting().filter(space=space, unsure=True).exists():
            keep_trying(Job.Kind.JUDGE, space)
    for space in Space.objects.exclude(embedding_model=F("indexed_model")):
        keep_trying(Job.Kind.REEMBED, space)
    for space in Space.objects.filter(
        id__in=Passage.objects.filter(reembedding.awaiting_vector()).values("space")
    ):
        keep_trying(Job.Kind.EMBED_MISSING, space)
    index_large_spaces()
    for space in Space.objects.filter(id__in=Passage.objects.filter(fresh=True).values("space")):
        keep_trying(Job.Kind.EXTEND_INDEX, space)


def prune_reads(space: Space) -> None:
    old = space.events.filter(
        is_read=True, created_at__lt=timezone.now() - timedelta(days=space.read_retention_days)
    )
    Event.objects.filter(id__in=old.values("id")[:READS_PRUNED_AT_ONCE]).only("id").delete()


def index_large_spaces() -> None:
    existing = hnsw.existing_indexes()
    for name in existing.keys() - {hnsw.index_name(space) for space in Space.objects.all()}:
        hnsw.drop_index(name)
    for space in Space.objects.annotate(size=Sum("scopes__size")).filter(size__gt=hnsw.EXACT_UP_TO):
        if not existing.get(hnsw.index_name(space)) and 0 < hnsw.dimensions(space) <= hnsw.MAX_DIMENSIONS:
            keep_trying(Job.Kind.BUILD_INDEX, space)
