"""Sends what is due. Each receiver has its own share of the threads, so one that hangs delays no other."""

from collections import Counter
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import timedelta

from django.utils import timezone

from spaces import limits
from webhooks.models import Delivery, Webhook
from webhooks.queries.messages import messages
from webhooks.sending import Outcome, send

RETRY_SECONDS = (5, 30, 2 * 60, 10 * 60, 60 * 60, 4 * 60 * 60, 12 * 60 * 60, 24 * 60 * 60)
PAUSE_SECONDS = (5, 15, 60, 5 * 60)
REQUESTS_A_RECEIVER = 4
LOOK_AGAIN_SECONDS = 0.5


def due(under_way: Collection[Delivery] = ()) -> list[Delivery]:
    """What can start now. A receiver that was down is tried with one delivery at a time."""
    now, busy = timezone.now(), Counter(each.webhook_id for each in under_way)
    found: list[Delivery] = []
    for webhook in Webhook.objects.exclude(paused_until__gt=now):
        room = (1 if webhook.outages else REQUESTS_A_RECEIVER) - busy[webhook.pk]
        if room > 0 and not webhook.needs_secret:
            waiting = webhook.deliveries.filter(status=Delivery.Status.QUEUED, next_attempt_at__lte=now)
            waiting = waiting.exclude(id__in=[each.pk for each in under_way]).select_related("entry")
            found += waiting.order_by("next_attempt_at", "id")[:room]
    return found


def send_due() -> int:
    """Until nothing is due or under way. Returns the number of attempts."""
    under_way: dict[Future[Outcome], Delivery] = {}
    attempts = 0
    with ThreadPoolExecutor(limits.WEBHOOKS * REQUESTS_A_RECEIVER, thread_name_prefix="webhook") as threads:
        while (ready := due(under_way.values())) or under_way:
            for delivery, message in zip(ready, messages([each.entry for each in ready]), strict=True):
                webhook, body = delivery.webhook, message.model_dump_json().encode()
                under_way[threads.submit(send, webhook.url, webhook.secret, message.id, body)] = delivery
            for finished in wait(under_way, LOOK_AGAIN_SECONDS, FIRST_COMPLETED).done:
                record(under_way.pop(finished), finished.result())
                attempts += 1
    return attempts


def record(delivery: Delivery, outcome: Outcome) -> None:
    """By `update`, since the webhook may have been deleted meanwhile."""
    now, retry_at = timezone.now(), None
    status = Delivery.Status.FAILED if outcome.error else Delivery.Status.DELIVERED
    if outcome.error and delivery.attempts < len(RETRY_SECONDS):
        status, retry_at = Delivery.Status.QUEUED, now + timedelta(seconds=RETRY_SECONDS[delivery.attempts])
    Delivery.objects.filter(pk=delivery.pk).update(
        status=status,
        attempts=delivery.attempts + 1,
        attempted_at=now,
        next_attempt_at=retry_at,
        response_status=outcome.status,
        error=outcome.error,
    )
    webhook, outages = Webhook.objects.filter(pk=delivery.webhook_id), delivery.webhook.outages
    if outcome.is_outage:
        pause = timedelta(seconds=PAUSE_SECONDS[min(outages, len(PAUSE_SECONDS) - 1)])
        webhook.update(outages=outages + 1, paused_until=now + pause)
    else:
        webhook.exclude(outages=0).update(outages=0, paused_until=None)
