from uuid import uuid4

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from customers.actions.conversations import ConversationStart, start_conversation
from customers.forms import TrialForm
from runs.actions.runs import end_run
from runs.inputs import Ending
from spaces.access import ADMINS
from spaces.values import parse
from spaces.views.base import PageRequest, done, page, posted, refusals_in


@page(ADMINS)
def try_conversation(request: PageRequest) -> HttpResponse:
    form = TrialForm(posted(request), initial={"agent": request.GET.get("agent")})
    if form.is_valid():
        given = form.cleaned_data | {"agent": form.cleaned_data["agent"].name}
        with refusals_in(form):
            ending = parse(Ending, {"messages": given.pop("messages")})
            run = start_conversation(
                request.user,
                parse(ConversationStart, given | {"id": f"draft-{uuid4().hex[:8]}", "draft": True}),
            )
            end_run(request.user, run, ending)
            return done(request, _("The draft is running."), to=run.get_absolute_url())
    context = {
        "form": form,
        "title": _("Try a conversation"),
        "intro": _("A draft reads real memory and shows what it would write, but changes nothing."),
        "submit": _("Run as a draft"),
        "back": reverse("runs"),
    }
    return render(request, "form.html", context)
