from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from spaces.access import ADMINS
from spaces.paging import paginate
from spaces.values import parse
from spaces.views.base import PageRequest, done, page, posted, refusals_in
from webhooks.actions import webhooks as actions
from webhooks.forms import WebhookForm
from webhooks.inputs import WebhookInput
from webhooks.models import Delivery
from webhooks.queries.webhooks import all_webhooks, deliveries, get_webhook


@page(ADMINS)
def list_webhooks(request: PageRequest) -> HttpResponse:
    return render(request, "webhooks/list.html", {"webhooks": all_webhooks(request.user)})


@page(ADMINS)
def create_webhook(request: PageRequest) -> HttpResponse:
    form = WebhookForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            webhook = actions.create_webhook(request.user, parse(WebhookInput, form.cleaned_data))
            return render(request, "webhooks/secret.html", {"webhook": webhook})
    context = {"form": form, "title": _("Add a webhook"), "submit": _("Create"), "back": reverse("webhooks")}
    return render(request, "form.html", context)


@page(ADMINS)
def show_webhook(request: PageRequest, webhook_id: int) -> HttpResponse:
    webhook = get_webhook(request.user, webhook_id)
    status = given if (given := request.GET.get("status")) in Delivery.Status.values else None
    listed = paginate(deliveries(webhook, status), request.GET.get("cursor"))
    context = {"webhook": webhook, "page": listed, "status": status, "statuses": Delivery.Status.choices}
    return render(request, "webhooks/webhook.html", context)


@require_POST
@page(ADMINS)
def delete_webhook(request: PageRequest, webhook_id: int) -> HttpResponse:
    actions.delete_webhook(request.user, webhook_id)
    return done(request, _("The webhook is deleted."), to=reverse("webhooks"))


@require_POST
@page(ADMINS)
def replace_secret(request: PageRequest, webhook_id: int) -> HttpResponse:
    return render(
        request, "webhooks/secret.html", {"webhook": actions.replace_secret(request.user, webhook_id)}
    )


@require_POST
@page(ADMINS)
def resend(request: PageRequest, webhook_id: int, delivery_id: int) -> HttpResponse:
    actions.resend(request.user, webhook_id, delivery_id)
    return done(request, _("It will be sent again in a moment."))
