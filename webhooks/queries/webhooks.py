from django.db.models import QuerySet
from django.utils.translation import gettext as _

from spaces.access import ADMINS, require
from spaces.errors import NotFound
from spaces.models import Actor
from webhooks.models import Delivery, Webhook


def all_webhooks(actor: Actor) -> QuerySet[Webhook]:
    require(actor, ADMINS)
    return Webhook.objects.order_by("id")


def get_webhook(actor: Actor, webhook_id: int) -> Webhook:
    if webhook := all_webhooks(actor).filter(pk=webhook_id).first():
        return webhook
    raise NotFound(_("There is no webhook %d.") % webhook_id)


def deliveries(webhook: Webhook, status: str | None = None) -> QuerySet[Delivery]:
    rows = webhook.deliveries.select_related("entry")
    return rows.filter(status=status) if status else rows


def get_delivery(actor: Actor, webhook_id: int, delivery_id: int) -> Delivery:
    if delivery := deliveries(get_webhook(actor, webhook_id)).filter(pk=delivery_id).first():
        return delivery
    raise NotFound(_("There is no delivery %d.") % delivery_id)
