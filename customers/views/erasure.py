from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from customers.actions import erasure
from customers.queries.customers import get_customer
from facts.queries.facts import get_fact
from spaces import scopes
from spaces.access import ADMINS, Grant
from spaces.errors import Invalid
from spaces.views.base import Visit, done, page, space_page


def confirm(request: Visit, expected: str) -> None:
    if request.POST.get("confirm", "").strip() != expected.strip():
        raise Invalid(_("Nothing was erased. To confirm, type “%s”.") % expected)


def erased(request: Visit, counts: dict[str, int], to: str = "") -> HttpResponse:
    return done(
        request,
        _("Erased for good. Facts: %(facts)d. Runs: %(runs)d. Log entries: %(events)d.") % counts,
        to=to,
    )


@require_POST
@page(ADMINS)
def erase_customer(request: Visit, customer: str) -> HttpResponse:
    code = get_customer(request.user, customer).code
    confirm(request, code)
    return erased(request, erasure.erase_customer(request.user, code), reverse("customers"))


@require_POST
@space_page(ADMINS)
def erase_scope(request: Visit, grant: Grant) -> HttpResponse:
    confirm(request, grant.space.slug)
    return erased(request, erasure.erase_scope(grant, scopes.parse(request.POST.get("scope", ""))))


@require_POST
@space_page(ADMINS)
def erase_fact(request: Visit, grant: Grant, fact_id: int) -> HttpResponse:
    confirm(request, str(fact_id))
    return erased(request, erasure.erase_fact(grant, get_fact(grant, fact_id)))
