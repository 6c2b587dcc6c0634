from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import reswap, trigger_client_event

from facts.actions.writing import Written
from graphs import names
from graphs.actions.writing import write_triples
from graphs.forms import GraphFilterForm, TripleForm
from graphs.inputs import Triple
from graphs.models import Edge
from graphs.queries.visibility import Visibility
from spaces import scopes
from spaces.access import CURATORS, Grant
from spaces.values import parse
from spaces.views.base import PageRequest, posted, refusals_in, space_page, valid


@space_page(CURATORS)
def graph(request: PageRequest, grant: Grant) -> HttpResponse:
    """The page draws itself from the API."""
    form = GraphFilterForm(request.GET)
    return render(request, "graphs/graph.html", {"form": form, "labels": valid(form)["scope"]})


@space_page(CURATORS)
def add_triple(request: PageRequest, grant: Grant) -> HttpResponse:
    """The form inside the tab's dialog. A saved triple is announced to the page's script, which draws it."""
    form = TripleForm(posted(request), initial=from_selection(request, grant), auto_id="triple_%s")
    if form.is_valid():
        with refusals_in(form):
            (written,), event = write_triples(grant, [parse(Triple, form.cleaned_data)])
            added = {"event": event.pk, **what_to_draw(written)}
            return trigger_client_event(reswap(HttpResponse(), "none"), "added", added)
    return render(request, "graphs/triple.html", {"form": form})


def from_selection(request: PageRequest, grant: Grant) -> dict[str, str]:
    """The selected entities are the ends. The scope is the filter's, narrowed to a private end's own."""
    labels = valid(GraphFilterForm(request.GET))["scope"]
    ends = {end: request.GET.get(end, "").replace("\0", "") for end in ("subject", "object")}
    rows = Visibility.of(grant, labels).entities.filter(merged_into=None)
    for entity in filter(None, ends.values()):
        owners = list(rows.filter(node=names.fold(entity)).values_list("scope__labels", flat=True)[:2])
        if len(owners) == 1:
            labels |= owners[0]
    return ends | {"scope": scopes.spell(labels)}


def what_to_draw(written: Written) -> dict[str, Any]:
    """An alias may have been typed, so the ends are read from the edge."""
    ends = Edge.objects.filter(fact=written.fact).values_list("subject__entity", "object__entity").first()
    return {
        "fact": written.fact.pk,
        "outcome": written.outcome,
        "state": written.fact.state,
        "ends": ends or [],
    }
