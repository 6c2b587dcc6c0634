from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from facts.actions import pruning, replacing, splitting
from facts.forms import FactFilterForm
from facts.inputs import Replacement, Selection
from facts.queries.browsing import best_matches, browse
from facts.queries.facts import get_fact, history, selected
from facts.summaries import summarise
from spaces.access import CURATORS, Grant
from spaces.errors import Invalid
from spaces.paging import PAGE_SIZE, Page
from spaces.values import parse
from spaces.views.base import PageRequest, chosen_id, done, refusals_in, space_page, valid

MOST_RECURRING = ("-recurrence", "-id")
COUNT_UP_TO = 1_000
HISTORY_SHOWN = 30


@space_page(CURATORS)
def list_facts(request: PageRequest, grant: Grant) -> HttpResponse:
    context = panel(request, grant)
    if request.htmx.target == "panel":
        return render(request, "facts/panel.html", context)
    form = FactFilterForm(request.GET)
    context |= {"form": form, "page": Page([])}
    if form.is_valid():
        with refusals_in(form):
            selection = form.selection()
            context["page"] = browse(
                grant, selection, form.query, request.GET.get("cursor"), PAGE_SIZE, MOST_RECURRING
            )
            if not form.query:
                count = selected(grant, selection)[: COUNT_UP_TO + 1].count()
                context |= {"count": min(count, COUNT_UP_TO), "count_is_capped": count > COUNT_UP_TO}
    return render(request, "facts/list.html", context)


def panel(request: PageRequest, grant: Grant) -> dict[str, Any]:
    facts = selected(grant, Selection(state="all")).select_related("scope", "successor")
    fact_id = chosen_id(request, "fact")
    if fact := fact_id and facts.filter(pk=fact_id).first():
        predecessors = fact.predecessors.present().order_by("id")[:HISTORY_SHOWN]
        return {"chosen": fact, "history": history(fact)[:HISTORY_SHOWN], "predecessors": predecessors}
    return {}


@require_POST
@space_page(CURATORS)
def exclude(request: PageRequest, grant: Grant, fact_id: int) -> HttpResponse:
    fact, event = pruning.exclude(grant, get_fact(grant, fact_id))
    return done(request, _("Excluded “%s” from search.") % summarise(fact.summary), event)


@require_POST
@space_page(CURATORS)
def restore(request: PageRequest, grant: Grant, fact_id: int) -> HttpResponse:
    fact, event = pruning.restore(grant, get_fact(grant, fact_id))
    return done(request, _("Restored “%s”.") % summarise(fact.summary), event)


@require_POST
@space_page(CURATORS)
def replace(request: PageRequest, grant: Grant, fact_id: int) -> HttpResponse:
    content = request.POST.get("content", "").replace("\r\n", "\n")
    new = parse(Replacement, {"content": content, "replaces": request.POST.get("replaces")})
    _fact, event = replacing.replace(grant, get_fact(grant, fact_id), new)
    return done(request, _("Replaced. The old text is in its history."), event)


@require_POST
@space_page(CURATORS)
def split(request: PageRequest, grant: Grant, fact_id: int, write_id: int) -> HttpResponse:
    fact, event = splitting.split(grant, get_fact(grant, fact_id), write_id)
    return done(request, _("“%s” is now a fact of its own.") % summarise(fact.summary), event)


@require_POST
@space_page(CURATORS)
def change_many(request: PageRequest, grant: Grant) -> HttpResponse:
    selection = ticked(request, grant)
    match request.POST.get("action"):
        case "exclude":
            event = pruning.exclude_all(grant, selection)
            message = ngettext(
                "Excluded %d fact from search.", "Excluded %d facts from search.", event.detail["count"]
            )
        case "expire":
            event = pruning.expire_all(grant, selection)
            message = ngettext("Expired %d fact.", "Expired %d facts.", event.detail["count"])
        case "restore":
            event = pruning.restore_all(grant, selection)
            message = ngettext("Restored %d fact.", "Restored %d facts.", event.detail["count"])
        case _other:
            raise Invalid(_("Choose what to do with the facts."))
    return done(request, message % event.detail["count"], event)


def ticked(request: PageRequest, grant: Grant) -> Selection:
    """The ticked rows, or all that match the filters in the address."""
    if not request.POST.get("everything"):
        return parse(Selection, {"ids": request.POST.getlist("ids"), "state": "all"})
    form = FactFilterForm(request.GET)
    valid(form)
    if form.query:
        return Selection(
            ids=[fact.pk for fact in best_matches(grant, form.selection(), form.query)], state="all"
        )
    return form.selection()
