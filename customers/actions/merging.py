from collections.abc import Sequence

from django.utils.translation import gettext as _

from customers.models import Contact, Customer
from customers.queries.customers import get_customer, spaces_knowing
from facts.actions.siblings import follow_merges
from spaces.access import CURATORS, require, visible_spaces
from spaces.actions.merges import find_roots, lock_merges, point
from spaces.errors import Conflict, Forbidden
from spaces.journal import extend
from spaces.locks import keep
from spaces.merged import ids_of
from spaces.models import Actor, Event


def merge(actor: Actor, code: str, others: Sequence[str]) -> Event:
    """Afterwards each id reaches the memory of all. Undoing the event separates them."""
    with extend(Event(actor=actor, verb="merge_customers")) as journal:
        lock_merges()
        keep(Customer.objects.filter(code__in=[code, *others]))
        require_mergeable(actor, [code, *others])
        root = ids_of(code)[0]
        joining = list(dict.fromkeys(ids_of(each)[0] for each in others))
        if root in joining:
            raise Conflict(_("These are one customer already."))
        for each in joining:
            point(journal, each, root)
        follow_merges(actor, find_roots([root, *joining]))
    return journal.event


def require_mergeable(actor: Actor, codes: Sequence[str]) -> None:
    require(actor, CURATORS)
    for code in codes:
        get_customer(actor, code)
    ids, granted = [each for code in codes for each in ids_of(code)], visible_spaces(actor)
    elsewhere = Contact.objects.filter(customer__code__in=ids).exclude(scope__space__in=granted)
    if elsewhere.exists() or any(spaces_knowing(each).exclude(id__in=granted).exists() for each in ids):
        raise Forbidden(_("One of them is also known in a space that you were not granted. Ask an admin."))
