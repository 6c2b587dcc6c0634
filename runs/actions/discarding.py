"""Transcripts that may not be kept: a customer's whose memory is off, and those past their agent's retention."""

from datetime import timedelta

from django.db.models import Exists, Func, JSONField, OuterRef, QuerySet
from django.utils import timezone

from runs.actions.forgetting import heed_requests
from runs.models import LAST_ACTIVE, OPTED_OUT, Agent, Run
from runs.queries.runs import AnyOf
from spaces.locks import changing
from spaces.models import Event, Job
from spaces.queries.opt_outs import is_opted_out


def discard_words(runs: QuerySet[Run]) -> None:
    """The queries in a trace go too, since they are often the customer's turns word for word."""
    runs.update(messages=[], document="", dropped=[])
    own = Exists(runs.filter(AnyOf(OuterRef("actor_id"), "agent_ids"), name=OuterRef("run")))
    reads = Event.objects.filter(own, is_read=True, run__in=runs.values("name"), detail__has_key="query")
    blanked = Func("detail", template="""%(expressions)s || '{"query": ""}'""", output_field=JSONField())
    reads.exclude(run="").update(detail=blanked)


def withhold_if_opted_out(run: Run) -> None:
    """Before a transcript is saved. A run that has lost some turns keeps none, even if memory is on again."""
    if run.skipped == OPTED_OUT or is_opted_out(run.scope):
        heed_requests(run)
        run.messages, run.document, run.masked_words, run.skipped = [], "", {}, OPTED_OUT


def skip_if_opted_out(run: Run) -> bool:
    """In place of extraction, if the customer's memory is off, or was when the run ended."""
    if not (run.skipped == OPTED_OUT or is_opted_out(run.scope)):
        return False
    row = Run.objects.filter(pk=run.pk)
    with changing():
        if row.filter(extracted_at=None).update(extracted_at=timezone.now(), skipped=OPTED_OUT):
            heed_requests(run)
            discard_words(row)
    return True


def remove_expired(agent: Agent, limit: int) -> list[int]:
    """Inside a transaction. Returns the runs' ids. One that waits for extraction keeps its transcript until then."""
    if agent.transcript_days is None:
        return []
    now = timezone.now()
    expired = (
        Run.objects.alias(last_active=LAST_ACTIVE)
        .filter(agent=agent.pk, transcript_removed_at=None, heard_at=None)
        .filter(last_active__lt=now - timedelta(days=agent.transcript_days))
        .exclude(job__status__in=Job.UNFINISHED)
        .select_for_update(skip_locked=True, no_key=True, of=["self"])
    )
    if ids := list(expired.order_by("last_active").values_list("id", flat=True)[:limit]):
        runs = Run.objects.filter(id__in=ids)
        discard_words(runs)
        runs.update(transcript_removed_at=now)
    return ids
