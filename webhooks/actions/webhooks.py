"""There is no undo, since the log would have to hold the secret. It names only the host, as a path may be a token."""

import httpx
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from spaces import limits
from spaces.access import ADMINS, require
from spaces.errors import Conflict
from spaces.journal import note
from spaces.models import Actor, Event
from webhooks.actions.publishing import locked_feed, publish
from webhooks.addresses import checked_addresses
from webhooks.inputs import WebhookInput
from webhooks.models import Delivery, Webhook
from webhooks.queries.webhooks import get_delivery, get_webhook


def create_webhook(actor: Actor, given: WebhookInput) -> Webhook:
    """A name that is not found yet is accepted, since every connection is checked too."""
    require(actor, ADMINS)
    checked_addresses(host_of(given.url))
    webhook = Webhook(url=given.url, events=list(dict.fromkeys(given.events)))
    webhook.draw_secret()
    with locked_feed():
        if Webhook.objects.count() >= limits.WEBHOOKS:
            raise Conflict(_("There can be at most %d webhooks. Delete one first.") % limits.WEBHOOKS)
        log(actor, "create_webhook", webhook)
        while publish():  # It is sent only what happens from now on.
            pass
        webhook.save()
    return webhook


def delete_webhook(actor: Actor, webhook_id: int) -> Event:
    require(actor, ADMINS)
    with locked_feed():
        webhook = get_webhook(actor, webhook_id)
        webhook.delete()
        return log(actor, "delete_webhook", webhook)


@transaction.atomic
def replace_secret(actor: Actor, webhook_id: int) -> Webhook:
    webhook = get_webhook(actor, webhook_id)
    webhook.draw_secret()
    Webhook.objects.filter(pk=webhook.pk).update(encrypted_secret=webhook.encrypted_secret)
    log(actor, "replace_webhook_secret", webhook)
    return webhook


def resend(actor: Actor, webhook_id: int, delivery_id: int) -> Delivery:
    """At once, even if the receiver was down a moment ago, and with a new round of retries."""
    delivery = get_delivery(actor, webhook_id, delivery_id)
    if delivery.webhook.needs_secret:
        raise Conflict(_("This webhook has no secret to sign with. Give it a new one first."))
    Delivery.objects.filter(pk=delivery.pk).update(
        status=Delivery.Status.QUEUED, attempts=0, next_attempt_at=timezone.now()
    )
    Webhook.objects.filter(pk=webhook_id).update(paused_until=None)
    return get_delivery(actor, webhook_id, delivery_id)


def host_of(url: str) -> str:
    return httpx.URL(url).raw_host.decode()


def log(actor: Actor, verb: str, webhook: Webhook) -> Event:
    return note(actor, verb, name=host_of(webhook.url))
