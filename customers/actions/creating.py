from django.utils.translation import gettext as _

from customers.actions.customers import contact_row, locked, own_scopes, update_customer
from customers.queries.customers import visible_customers
from spaces.access import CURATORS, open_space, require, visible_spaces
from spaces.errors import Conflict, Invalid
from spaces.journal import extend
from spaces.merged import ids_of
from spaces.models import Actor, Event, Space
from spaces.values import Identifier, Input, Line


class NewCustomer(Input):
    id: Identifier
    name: Line = ""
    phone: Line = ""
    space: Line = ""


def create_customer(actor: Actor, new: NewCustomer) -> Event:
    """Before their first conversation. The staff of the space then see them."""
    require(actor, CURATORS)
    space = chosen_space(actor, new.space)
    if visible_customers(actor).filter(code__in=ids_of(new.id)).exists():
        raise Conflict(_("id: there is already a customer “%s”.") % new.id)
    with extend(Event(actor=actor, verb="create_customer")) as journal:
        (scope,) = own_scopes(new.id, [space])
        journal.change(contact_row(journal, locked(new.id), scope), entered=True)
        journal.flush()
        identity = new.model_dump(include={"name", "phone"}, exclude_defaults=True)
        return update_customer(actor, new.id, identity, {}, event=journal.event)


def chosen_space(actor: Actor, slug: str) -> Space:
    if slug:
        return open_space(actor, slug, CURATORS).space
    if len(spaces := visible_spaces(actor)[:2]) != 1:
        raise Invalid(_("space: say in which space to create the customer."))
    return spaces[0]
