from django.utils.translation import gettext as _

from customers.models import Customer
from customers.queries.customers import get_customer
from spaces.errors import Forbidden
from spaces.journal import extend
from spaces.locks import keep
from spaces.merged import ids_of
from spaces.models import Actor, Event, OptOut


def switch_memory(actor: Actor, code: str, enabled: bool) -> Event:
    get_customer(actor, code)
    return switch_in(Event(actor=actor, verb="resume_memory" if enabled else "stop_memory"), code, enabled)


def switch_in(event: Event, code: str, enabled: bool) -> Event:
    """As part of an event whose actor may change this customer. It holds for each of their ids, even once they are separated."""
    if enabled and event.actor and event.actor.is_agent:
        raise Forbidden(_("An agent's key can turn a customer's memory off, but only staff can turn it on."))
    with extend(event) as journal:
        codes = ids_of(code)
        if keep(Customer.objects.filter(code__in=codes)) and not enabled:
            OptOut.objects.bulk_create([OptOut(code=each) for each in sorted(codes)], ignore_conflicts=True)
        for row in OptOut.objects.filter(code__in=codes).select_for_update().order_by("id"):
            journal.change(row, active=not enabled)
    return event
