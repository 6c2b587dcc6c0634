from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from customers.actions import merging
from customers.actions.audit import log_customer_opened
from customers.queries.customers import Profile, get_customer, profiles, search
from customers.queries.duplicates import all_duplicates
from customers.queries.memories import memories
from runs.queries.runs import visible_runs
from spaces.access import CURATORS
from spaces.merged import ids_of
from spaces.models import Actor
from spaces.values import Identifier, Input, parse
from spaces.views.base import PageRequest, done, page

MEMORIES_SHOWN, FOUND_SHOWN = 12, 10


class Other(Input):
    id: Identifier


@page(CURATORS)
def merge_customers(request: PageRequest, customer: str) -> HttpResponse:
    viewer, kept = request.user, get_customer(request.user, customer)
    if request.method == "POST":
        event = merging.merge(viewer, kept.code, [parse(Other, {"id": request.POST.get("with", "")}).id])
        return done(
            request, _("Merged. Either id now reaches the same memory."), event, to=kept.get_absolute_url()
        )
    context: dict[str, Any] = {"customer": kept}
    if (code := request.GET.get("with")) and code not in ids_of(kept.code):
        merging.require_mergeable(viewer, [kept.code, code])
        context["sides"] = [side(viewer, kept), side(viewer, get_customer(viewer, code))]
    elif text := request.GET.get("q", kept.name):
        found = search(viewer, text, {}).exclude(code__in=ids_of(kept.code)).order_by("-id")[:FOUND_SHOWN]
        context |= {"q": text, "found": profiles(viewer, list(found))}
    return render(request, "customers/merge.html", context)


@page(CURATORS)
def list_duplicates(request: PageRequest) -> HttpResponse:
    found = all_duplicates(request.user, request.GET.get("cursor"))
    return render(request, "customers/duplicates.html", {"page": found})


def side(viewer: Actor, customer: Profile) -> dict[str, Any]:
    log_customer_opened(viewer, customer.code)
    facts = memories(viewer, customer.code)
    talks = visible_runs(viewer).filter(conversation__customer__in=ids_of(customer.code), draft=False)
    return {
        "customer": customer,
        "facts": facts.order_by("-importance", "-id")[:MEMORIES_SHOWN],
        "fact_count": facts.count(),
        "talk_count": talks.count(),
        "last_talk": talks.order_by("started_at").values_list("started_at", flat=True).last(),
    }
