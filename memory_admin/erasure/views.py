from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from customers.forms import ErasureCheckForm, ReferenceForm
from customers.queries.customers import get_customer
from facts.actions.forgetting import Meant, standing
from facts.queries.facts import get_fact
from facts.queries.reviews import get_request
from memory_admin.erasure import actions
from memory_admin.erasure.turns import Place, similar_turns
from spaces import scopes
from spaces.access import ADMINS, Grant
from spaces.errors import Conflict, Invalid
from spaces.merged import ids_of
from spaces.paging import Page, paginate
from spaces.queries.erasures import erasure_record
from spaces.scopes import owner_of
from spaces.values import parse
from spaces.views.base import PageRequest, done, page, space_page, valid

OTHERS_SHOWN = 30


def reference(request: PageRequest) -> str:
    return valid(ReferenceForm(request.POST))["reference"]


def confirm(request: PageRequest, expected: str) -> None:
    if request.POST.get("confirm", "").strip() != expected.strip():
        raise Invalid(_("Nothing was erased. To confirm, type “%s”.") % expected)


def confirm_ids(request: PageRequest, ids: list[str]) -> None:
    """A merge since the page was loaded would take someone whom it did not show."""
    if unseen := [each for each in ids if each not in request.POST.getlist("ids", ids)]:
        raise Conflict(
            _("Nothing was erased, because this customer has since been merged with %s. Reload the page.")
            % ", ".join(unseen)
        )


def erased(request: PageRequest, counts: dict[str, int], to: str = "") -> HttpResponse:
    return done(
        request,
        _("Erased for good. Facts: %(facts)d. Runs: %(runs)d. Log entries: %(events)d.") % counts,
        to=to,
    )


@require_POST
@page(ADMINS)
def erase_customer(request: PageRequest, customer: str) -> HttpResponse:
    code = get_customer(request.user, customer).code
    confirm_ids(request, ids_of(code))
    confirm(request, code)
    counts = actions.erase_customer(request.user, code, reference(request))
    if counts["items_left"]:
        left = _(
            "Store items left with this id in their namespace: %d. If they are theirs, erase that scope."
        )
        messages.error(request, left % counts["items_left"])
    return erased(request, counts, reverse("customers"))


@require_POST
@space_page(ADMINS)
def erase_scope(request: PageRequest, grant: Grant) -> HttpResponse:
    confirm(request, grant.space.slug)
    labels = scopes.parse(request.POST.get("scope", ""))
    return erased(request, actions.erase_scope(grant, labels, reference(request)))


@space_page(ADMINS)
def erase_fact(request: PageRequest, grant: Grant, fact_id: int) -> HttpResponse:
    fact = get_fact(grant, fact_id)
    if request.method != "POST":
        return render(request, "erasure/erase_fact.html", {"fact": fact, "turns": similar_turns(grant, fact)})
    confirm(request, str(fact_id))
    ticked = (each.partition("/") for each in request.POST.getlist("turns"))
    turns = [parse(Place, {"run": run, "turn": turn}) for run, _slash, turn in ticked]
    counts = actions.erase_fact(grant, fact, turns, reference(request))
    return erased(request, counts, reverse("facts", args=[grant.space.slug]))


@space_page(ADMINS)
def erase_requested(request: PageRequest, grant: Grant, review_id: int) -> HttpResponse:
    review = get_request(grant, review_id)
    owner = owner_of(review.scope.labels)
    ids = ids_of(owner["customer"]) if review.detail["everything"] and "customer" in owner else []
    if request.method != "POST":
        facts = grant.space.facts.filter(id__in=review.detail["facts"])
        others = standing(Meant(grant, owner, None, set()).scopes).exclude(id__in=facts).order_by("-id")
        context = {"review": review, "ids": ids, "facts": facts, "others": others[:OTHERS_SHOWN]}
        return render(request, "erasure/erase_requested.html", context)
    confirm_ids(request, ids)
    confirm(request, str(review_id))
    counts = actions.erase_requested(grant, review, reference(request))
    return erased(request, counts, reverse("review", args=[grant.space.slug]))


@require_POST
@space_page(ADMINS)
def delete_space(request: PageRequest, grant: Grant) -> HttpResponse:
    actions.delete_space(grant, request.POST.get("confirm", ""), reference(request))
    return done(request, _("Deleted %s.") % grant.space, to=reverse("home"))


@page(ADMINS)
def list_erasures(request: PageRequest) -> HttpResponse:
    """The id is posted, so that asking leaves it in no browser history or proxy log."""
    form = ErasureCheckForm(request.POST)
    found = erasure_record(request.user, form.cleaned_data["subject"]) if form.is_valid() else None
    listed = Page([]) if found is None else paginate(found, request.GET.get("cursor"))
    return render(request, "erasure/erasures.html", {"form": form, "page": listed})
