from datetime import datetime

from ninja import Field, Query, Router, Schema

from spaces.access import CURATORS, require
from spaces.api.base import ApiRequest, Changed, Items, Paging
from spaces.paging import Page, paginate
from webhooks.actions import webhooks as actions
from webhooks.actions.publishing import publish
from webhooks.inputs import WebhookInput
from webhooks.models import Delivery, Webhook
from webhooks.queries import feed
from webhooks.queries.webhooks import all_webhooks, deliveries, get_webhook
from webhooks.verbs import Verb

router = Router(tags=["Webhooks and the feed"])


class WebhookOut(Schema):
    id: int
    url: str
    events: list[str]
    needs_secret: bool
    paused_until: datetime | None
    created_at: datetime


class WebhookWithSecret(WebhookOut):
    secret: str


class DeliveryOut(Schema):
    id: int
    message: str
    type: str = Field(validation_alias="entry.verb")
    status: Delivery.Status
    attempts: int
    attempted_at: datetime | None
    next_attempt_at: datetime | None
    response_status: int | None
    error: str

    @staticmethod
    def resolve_message(delivery: Delivery) -> str:
        return str(delivery.entry_id)


class DeliveryFilters(Paging):
    status: Delivery.Status | None = None


class FeedFilters(Paging):
    events: list[Verb] = []


@router.get("/feed", response=feed.FeedPage)
def read_feed(request: ApiRequest, filters: Query[FeedFilters]) -> feed.FeedPage:
    """Changes, oldest first, with none skipped. `cursor=now` starts at the end."""
    require(request.auth, CURATORS)
    while publish():  # So that a caller finds their own change, with no wait for a worker.
        pass
    return feed.read(request.auth, filters.cursor, filters.limit, filters.events)


@router.get("/webhooks", response=Items[WebhookOut])
def list_webhooks(request: ApiRequest, paging: Query[Paging]) -> Page[Webhook]:
    return paginate(all_webhooks(request.auth), paging.cursor, paging.limit, ["id"])


@router.post("/webhooks", response=WebhookWithSecret)
def create_webhook(request: ApiRequest, body: WebhookInput) -> Webhook:
    """The answer is the only place where this `secret` ever shows."""
    return actions.create_webhook(request.auth, body)


@router.delete("/webhooks/{int:webhook_id}", response=Changed)
def delete_webhook(request: ApiRequest, webhook_id: int) -> dict[str, int]:
    return {"event": actions.delete_webhook(request.auth, webhook_id).pk}


@router.post("/webhooks/{int:webhook_id}/secret", response=WebhookWithSecret)
def replace_secret(request: ApiRequest, webhook_id: int) -> Webhook:
    """The old secret signs nothing from now on."""
    return actions.replace_secret(request.auth, webhook_id)


@router.get("/webhooks/{int:webhook_id}/deliveries", response=Items[DeliveryOut])
def list_deliveries(request: ApiRequest, webhook_id: int, filters: Query[DeliveryFilters]) -> Page[Delivery]:
    """Newest first."""
    return paginate(
        deliveries(get_webhook(request.auth, webhook_id), filters.status), filters.cursor, filters.limit
    )


@router.post("/webhooks/{int:webhook_id}/deliveries/{int:delivery_id}/resend", response=DeliveryOut)
def resend(request: ApiRequest, webhook_id: int, delivery_id: int) -> Delivery:
    return actions.resend(request.auth, webhook_id, delivery_id)
