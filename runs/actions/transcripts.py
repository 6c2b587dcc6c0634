"""A run's transcript: appended in parts or handed over whole, and then queued for extraction."""

import json
from binascii import crc_hqx
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from runs.actions.discarding import withhold_if_opted_out
from runs.actions.logged_queries import follow_turns, reads_in
from runs.actions.runs import locked
from runs.inputs import Appending, Ending, said
from runs.models import Run
from runs.queries.agents import settings_of
from runs.turns import Heard, Messages, is_at, is_within, starts_with, texts_of
from spaces import limits
from spaces.errors import Conflict, Invalid
from spaces.jobs import enqueue
from spaces.locks import changing
from spaces.masking import mask, mask_turns
from spaces.models import Actor, Job

ENDED_AT_ONCE = 500


@changing()
def append(actor: Actor, run: Run, given: Appending) -> int:
    """Returns how many messages the run has now received."""
    run = locked(actor, run)
    position = run.received if given.position is None else given.position
    if position > run.received:
        raise Conflict(
            _("position: only %d messages have arrived. Send the rest again from there.") % run.received
        )
    require_repeat(run, position, said(given.messages[: run.received - position]))
    if not (new := given.messages[run.received - position :]):
        return run.received
    if run.job:
        raise Conflict(_("This conversation has ended. Start another for these turns."))
    add(run, said(new))
    run.received, run.heard_at = run.received + len(new), timezone.now()
    withhold_if_opted_out(run)
    run.save(update_fields=["messages", "masked_words", "received", "heard_at", "skipped"])
    return run.received


def add(run: Run, new: Messages) -> None:
    messages = run.messages + new
    if (
        len(messages) > limits.TRANSCRIPT_MESSAGES
        or sum(map(len, texts_of(messages))) > limits.TRANSCRIPT_CHARACTERS
    ):
        raise Invalid(_("This conversation is full. End it, and start another for these turns."))
    if is_masked(run):
        texts = Heard(run.pk, run.messages, run.masked_words).masked_with(new)
        follow_turns(reads_in(run), texts_of(messages), texts)
        messages = [each | {"text": text} for each, text in zip(messages, texts, strict=True)]
    run.messages = messages


def require_repeat(run: Run, position: int, messages: Messages) -> None:
    """Messages that were ignored count towards a position, so these may be stored at an earlier one."""
    ignored = max(run.received - len(run.messages), 0)
    if not (
        run.is_discarded or is_at(messages, run.messages, range(max(position - ignored, 0), position + 1))
    ):
        raise Conflict(
            _("position: other messages have arrived there. Send new ones from %d.") % run.received
        )


def is_masked(run: Run) -> bool:
    return Actor.objects.filter(id__in=run.agent_ids, mask_pii=True).exists()


def end_run(actor: Actor, run: Run, ending: Ending) -> Job:
    """Store the transcript and queue its extraction. A second delivery of the same gets the first one's job.

    After appended turns, `messages` may be the whole transcript or only its rest.
    """
    raw = said(ending.messages)
    messages, document = raw, ending.document
    if is_masked(run):
        texts = mask_turns(texts_of(raw), [each["role"] for each in raw])
        messages, document = (
            [each | {"text": text} for each, text in zip(raw, texts, strict=True)],
            mask(document),
        )
    checksum = crc_hqx(json.dumps([messages, document]).encode(), 0)
    with changing():
        run = locked(actor, run)
        if run.job:
            if (
                run.is_discarded
                or checksum == run.checksum
                or (document in ("", run.document) and is_within(messages, run.messages))
            ):
                return run.job
            raise Conflict(
                _("This has ended already, with another transcript. Start another for the new turns.")
            )
        if document and run.messages:
            raise Invalid(_("give messages or a document, not both"))
        if starts_with(messages, run.messages):
            follow_turns(reads_in(run), texts_of(raw), texts_of(messages))
            run.messages = messages
        else:
            add(run, raw)
        run.document, run.checksum = document, checksum
        return finish(run, actor, ending.ended_at)


def finish(run: Run, actor: Actor | None, moment: datetime | None) -> Job:
    run.ended_at = local_time(moment, settings_of(run.agent).zone)
    run.utc_offset = run.ended_at.utcoffset() or timedelta()
    run.heard_at, run.masked_words, run.transcript_removed_at = None, {}, None
    withhold_if_opted_out(run)
    run.job = enqueue(Job.Kind.EXTRACT, None, actor, run_id=run.pk)
    run.save()
    return run.job


def local_time(moment: datetime | None, zone: ZoneInfo) -> datetime:
    """An offset says where the call took place. UTC, or none, leaves that to the agent's zone."""
    moment = moment or timezone.now()
    if moment.tzinfo is None:
        return moment.replace(tzinfo=zone)
    return moment if moment.utcoffset() else moment.astimezone(zone)


def end_quiet_runs() -> None:
    """Only those with appended turns. Any other has its transcript still to come, however long the call."""
    going_on = Run.objects.filter(heard_at__isnull=False)
    for agent in Actor.objects.filter(id__in=going_on.values("agent")):
        quiet = going_on.filter(
            agent=agent, heard_at__lt=timezone.now() - timedelta(minutes=settings_of(agent).idle_minutes)
        )
        for pk in quiet.values_list("pk", flat=True)[:ENDED_AT_ONCE]:
            with changing():
                if run := quiet.select_for_update(skip_locked=True, of=["self"]).filter(pk=pk).first():
                    finish(run, agent, run.heard_at)
