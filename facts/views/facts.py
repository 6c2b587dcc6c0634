from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from facts.actions import closing, pruning, replacing, splitting
from facts.actions.writing import write
from facts.forms import BulkForm, FactFilterForm, FactForm, PastForm
from facts.inputs import Replacement, Selection
from facts.models import Fact, Outcome, State
from facts.queries.browsing import browse
from facts.queries.facts import get_fact, history, selected
from facts.queries.reviews import waiting
from facts.summaries import summarise
from spaces import limits
from spaces.access import CURATORS, Grant
from spaces.errors import Conflict, Invalid
from spaces.paging import PAGE_SIZE, Page
from spaces.values import parse
from spaces.views.base import PageRequest, chosen_id, done, posted, refusals_in, refused, space_page, valid

COUNT_UP_TO = 1_000
HISTORY_SHOWN = 30
ADDED: dict[str, Any] = {
    Outcome.FOLDED: gettext_lazy("This was known already, and is now counted once more."),
    Outcome.SUPPRESSED: gettext_lazy("This was excluded before, and stays so. Restore it to use it again."),
    State.HELD: gettext_lazy("This resembles an excluded fact, so it waits in Review."),
}


@space_page(CURATORS)
def list_facts(request: PageRequest, grant: Grant) -> HttpResponse:
    context = panel(request, grant)
    if request.htmx.target == "panel":
        return render(request, "facts/panel.html", context)
    form = FactFilterForm(request.GET)
    context |= {"form": form, "page": Page([])}
    if form.is_valid():
        with refusals_in(form):
            context |= listed(request, grant, form)
    return render(request, "facts/list.html", context)


def listed(request: PageRequest, grant: Grant, form: FactFilterForm) -> dict[str, Any]:
    selection, query, as_of = form.selection(), form.query, form.moment
    like = (
        grant.space.facts.present().filter(pk=form.cleaned_data["like"]).first()
        if not form.cleaned_data["q"]
        else None
    )
    if like:
        query = like.content[: limits.QUERY_CHARACTERS]
    found = browse(grant, selection, query, request.GET.get("cursor"), PAGE_SIZE, form.order, as_of)
    pairs = (
        []
        if as_of
        else waiting()
        .filter(Q(first__in=found.items) | Q(second__in=found.items))
        .values_list("first", "second")
    )
    context = {"page": found, "like": like, "in_review": {pk for pair in pairs for pk in pair}}
    if query:
        return context
    # Counting a million rows is slow, so the whole count waits until someone asks for all that match.
    is_exact = request.htmx.target == "matches"
    newest = Fact.objects.order_by("id").values_list("id", flat=True).last()
    facts = selected(grant, selection.model_copy(update={"up_to": newest}), as_of=as_of)
    count = (facts if is_exact else facts[: COUNT_UP_TO + 1]).count()
    is_capped = count > COUNT_UP_TO and not is_exact
    return context | {
        "count": COUNT_UP_TO if is_capped else count,
        "count_is_capped": is_capped,
        "up_to": newest,
    }


@space_page(CURATORS)
def add_fact(request: PageRequest, grant: Grant) -> HttpResponse:
    form = FactForm(posted(request), initial={"scope": request.GET.get("scope", "")})
    if form.is_valid():
        with refusals_in(form):
            (written,), event = write(grant, [form.fact()])
            message = ADDED.get(written.fact.state if written.outcome == Outcome.CREATED else written.outcome)
            return done(request, str(message or _("Added.")), event, to=written.fact.get_absolute_url())
    back = reverse("facts", args=[grant.space.slug])
    return render(
        request, "form.html", {"form": form, "title": _("Add a fact"), "submit": _("Add"), "back": back}
    )


def panel(request: PageRequest, grant: Grant) -> dict[str, Any]:
    as_of = PastForm(request.GET).moment
    facts = selected(grant, Selection(state="all"), as_of=as_of).select_related("scope", "successor")
    fact_id = chosen_id(request, "fact")
    if fact := fact_id and facts.filter(pk=fact_id).first():
        predecessors = facts.filter(scope=fact.scope, successor=fact).order_by("id")[:HISTORY_SHOWN]
        writes = history(fact)
        if as_of:
            writes = writes.filter(Q(observed_at__lte=as_of) | Q(created_at__lte=as_of))
        return {
            "chosen": fact,
            "history": writes[:HISTORY_SHOWN],
            "members": [each for each in predecessors if each.status == State.CONSOLIDATED],
            "replaced": [each for each in predecessors if each.status == State.SUPERSEDED],
        }
    return {}


def as_seen(request: PageRequest, fact: Fact) -> Fact:
    if request.POST.get("version", str(fact.wording_id)) != str(fact.wording_id):
        raise Conflict(_("Nothing was changed, because this fact now says: “%s”") % fact.summary)
    return fact


@require_POST
@space_page(CURATORS)
def exclude(request: PageRequest, grant: Grant, fact_id: int) -> HttpResponse:
    try:
        fact, event = pruning.exclude(grant, as_seen(request, get_fact(grant, fact_id)))
    except Conflict as error:
        return refused(request, error)
    return done(request, _("Excluded “%s” from search.") % summarise(fact.summary), event)


@require_POST
@space_page(CURATORS)
def restore(request: PageRequest, grant: Grant, fact_id: int) -> HttpResponse:
    fact, event = pruning.restore(grant, get_fact(grant, fact_id))
    return done(request, _("Restored “%s”.") % summarise(fact.summary), event)


@require_POST
@space_page(CURATORS)
def close(request: PageRequest, grant: Grant, fact_id: int) -> HttpResponse:
    fact, event = closing.close(grant, as_seen(request, get_fact(grant, fact_id)))
    return done(request, _("Marked “%s” as done.") % summarise(fact.summary), event)


@require_POST
@space_page(CURATORS)
def reopen(request: PageRequest, grant: Grant, fact_id: int) -> HttpResponse:
    fact, event = closing.reopen(grant, as_seen(request, get_fact(grant, fact_id)))
    return done(request, _("Reopened “%s”.") % summarise(fact.summary), event)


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
    try:
        selection = ticked(request, grant)
    except Conflict as error:
        return refused(request, error)
    wanted = selected(grant, selection).count()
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
    message %= event.detail["count"]
    if request.POST["action"] == "restore" and (left := wanted - event.detail["count"]):
        message += " " + _("Left alone: %d, being live already or the same as a live fact.") % left
    return done(request, message, event)


def ticked(request: PageRequest, grant: Grant) -> Selection:
    """The ticked rows, or all that match the filters in the address."""
    if request.GET.get("as_of"):
        raise Invalid(_("The past cannot be changed."))
    if not request.POST.get("everything"):
        return parse(Selection, {"ids": request.POST.getlist("ids"), "state": "all"})
    form = FactFilterForm(request.GET)
    valid(form)
    if form.query or form.cleaned_data["like"]:
        raise Invalid(
            _("Best matches include unrelated facts. Tick the ones that you mean, or search by exact text.")
        )
    shown = valid(BulkForm(request.POST))
    selection = form.selection().model_copy(update={"up_to": shown["up_to"]})
    if shown["count"] not in (None, count := selected(grant, selection).count()):
        raise Conflict(
            _("Nothing was changed, because %d facts match now. Look again, then repeat this.") % count
        )
    return selection
