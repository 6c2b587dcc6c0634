from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from facts.actions.endpoints import configure_endpoint
from facts.endpoint_forms import ChatForm, EmbeddingForm, EndpointForm
from facts.queries.endpoints import describe, spaces_on_endpoint
from runs.actions import sampling
from runs.models import SpeakerRole
from runs.views.runs import REASONS
from spaces.access import ADMINS
from spaces.models import Actor
from spaces.views.base import PageRequest, done, page, posted, refusals_in


@page(ADMINS)
def models(request: PageRequest) -> HttpResponse:
    """One endpoint at a time: `?endpoint=embedding`, or else the language model."""
    is_chat = request.GET.get("endpoint") != "embedding"
    form_class: type[EndpointForm] = ChatForm if is_chat else EmbeddingForm
    endpoint, test = form_class.endpoint, None
    form = form_class(posted(request), describe(request.user, endpoint), request.GET.get("preset"))
    address = f"{reverse('models')}?endpoint={endpoint.name}"
    if form.is_valid():
        with refusals_in(form):
            configure_endpoint(request.user, endpoint, form.change())
            if "test" not in request.POST:
                return done(request, _("Saved the model's settings."), to=address)
            test = chat_test(request.user) if is_chat else sampling.try_embedding(request.user)
            form = form_class(None, describe(request.user, endpoint))
    context = {
        "form": form,
        "is_chat": is_chat,
        "address": address,
        "test": test,
        "spaces": spaces_on_endpoint(),
    }
    return render(request, "runs/models.html", context)


def chat_test(actor: Actor) -> dict[str, Any]:
    test = sampling.try_chat(actor)
    for message in test["messages"]:
        message["role"] = SpeakerRole(message["role"]).label
    for result in filter(None, [test["built_in"], test.get("model")]):
        for each in result["dropped"]:
            each["reason"] = REASONS[each["reason"]]
    return test
