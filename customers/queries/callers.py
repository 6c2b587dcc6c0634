"""Whose call it is, when an agent has only the number."""

from hashlib import sha256

from django.db.models import Exists, OuterRef, Q

from customers.models import Contact, Conversation, Customer
from customers.phones import Number
from customers.queries.customers import contacts_seen, visible_customers
from customers.queries.numbers import holding, named_by, one_id_each
from spaces.access import visible_spaces
from spaces.merged import ids_of
from spaces.models import Actor


def identify(agent: Actor, run: str, number: Number) -> tuple[str, bool]:
    """The customer's id, and whether the number is theirs to keep."""
    if pinned := agent.pinned.get("customer"):
        return pinned, False
    found, stand_in = known_callers(agent, number), f"caller-{sha256(run.encode()).hexdigest()[:16]}"
    earlier = Conversation.objects.filter(run__name=run).values_list("customer", flat=True).first()
    if earlier and (earlier == stand_in or earlier in found):  # The same start, sent again.
        return earlier, False
    if len(people := one_id_each(found)) > 1:
        return stand_in, False
    if people:
        return people[0], True
    # Through a merge made elsewhere, that id would reach someone whose number the agent does not know.
    return stand_in if len(ids_of(number.canonical)) > 1 else number.canonical, True


def known_callers(agent: Actor, number: Number) -> set[str]:
    """What an admin set counts in the spaces that inherit it, and in any if none has met the customer yet."""
    contacts = contacts_seen(agent)
    inherited = Exists(contacts.filter(customer=OuterRef("pk"), inherits=True))
    awaited = Q(~Exists(Contact.objects.filter(customer=OuterRef("pk"))), Exists(visible_spaces(agent)))
    return {
        *named_by(visible_customers(agent).prefetch_related(None), number),
        *(each.customer.code for each in holding(contacts.select_related("customer"), number)),
        *(each.code for each in holding(Customer.objects.filter(inherited | awaited), number)),
    }
