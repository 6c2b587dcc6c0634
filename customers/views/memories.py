from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from customers.actions import memories
from customers.forms import CorrectionForm, MemoryForm, ReportForm
from customers.queries.customers import get_customer
from customers.queries.memories import get_memory
from facts.actions import closing, pruning
from facts.actions.replacing import replace
from facts.actions.usage import report_wrong
from facts.inputs import FactInput, Replacement, Report
from facts.models import Fact, Outcome
from facts.summaries import summarise
from facts.views.facts import as_seen
from spaces.access import CURATORS, STAFF, Grant
from spaces.errors import Conflict
from spaces.values import parse
from spaces.views.base import PageRequest, done, page, refused, valid


def memory_seen(request: PageRequest, customer: str, fact_id: int) -> tuple[Grant, Fact]:
    grant, fact = get_memory(request.user, customer, fact_id)
    return grant, as_seen(request, fact)


@require_POST
@page(CURATORS)
def add_memory(request: PageRequest, customer: str) -> HttpResponse:
    code, given = get_customer(request.user, customer).code, valid(MemoryForm(request.POST))
    agent = given.pop("agent")
    written, event = memories.add_memory(request.user, code, agent, "", parse(FactInput, given))
    messages = {
        Outcome.FOLDED: _("This was already remembered, as “%s”."),
        Outcome.SUPPRESSED: _("Not added, because “%s” was removed earlier. Restore it on the Facts tab."),
    }
    return done(
        request, messages.get(written.outcome, _("Added “%s”.")) % summarise(written.fact.summary), event
    )


@require_POST
@page(CURATORS)
def replace_memory(request: PageRequest, customer: str, fact_id: int) -> HttpResponse:
    grant, fact = get_memory(request.user, customer, fact_id)
    fact, event = replace(grant, fact, parse(Replacement, valid(CorrectionForm(request.POST))))
    return done(request, _("Corrected to “%s”.") % summarise(fact.summary), event)


@require_POST
@page(STAFF)
def report_memory(request: PageRequest, customer: str, fact_id: int) -> HttpResponse:
    grant, fact = memory_seen(request, customer, fact_id)
    _fact, event = report_wrong(grant, fact, parse(Report, valid(ReportForm(request.POST))).note)
    return done(request, _("Reported. An operator will see your note in Review."), event)


@require_POST
@page(STAFF)
def remove_memory(request: PageRequest, customer: str, fact_id: int) -> HttpResponse:
    try:
        fact, event = pruning.exclude(*memory_seen(request, customer, fact_id))
    except Conflict as error:
        return refused(request, error)
    return done(request, _("Removed “%s”.") % summarise(fact.summary), event)


@require_POST
@page(STAFF)
def close_memory(request: PageRequest, customer: str, fact_id: int) -> HttpResponse:
    try:
        fact, event = closing.close(*memory_seen(request, customer, fact_id))
    except Conflict as error:
        return refused(request, error)
    return done(request, _("Marked “%s” as done.") % summarise(fact.summary), event)


@require_POST
@page(STAFF)
def reopen_memory(request: PageRequest, customer: str, fact_id: int) -> HttpResponse:
    try:
        fact, event = closing.reopen(*memory_seen(request, customer, fact_id))
    except Conflict as error:
        return refused(request, error)
    return done(request, _("Reopened “%s”.") % summarise(fact.summary), event)
