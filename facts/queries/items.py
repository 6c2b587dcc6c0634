import json
from dataclasses import replace
from itertools import islice, pairwise

from django.db.models import F, Func, JSONField, Q, QuerySet, Value

from facts.items.filters import matches
from facts.items.inputs import Address, Namespaces, Search
from facts.items.spelling import LEVELS, escaped, labels_of, namespace_of, spelt
from facts.models import Fact, Handling
from facts.queries.browsing import BEST_MATCHES
from facts.queries.presets import BLENDED
from facts.queries.search import Hit, search
from facts.search.area import Area
from facts.search.tuning import Tuning
from facts.summaries import item_digest
from spaces import merged
from spaces.access import Grant
from spaces.models import Scope
from spaces.scopes import digest
from spaces.values import Labels

# In a namespace, the label after one of these is a customer's id. An id anywhere else may be another thing's.
CUSTOMER_LABELS = ("user", "users", "customer", "customers")


class Without(Func):
    """A JSON object less some of its keys."""

    template, arg_joiner = "(%(expressions)s::text[])", " - "
    output_field = JSONField()


def live_items() -> QuerySet[Fact]:
    return Fact.objects.live().filter(handling=Handling.ITEM)


def namespaces_of_customer(code: str) -> QuerySet[Scope]:
    """In any space, such as `("users", code)`. One within a customer's scope is that customer's, whatever it names."""
    named = merged.any_of(
        Q(labels__contains={level: label, below: spelt(code)})
        for level, below in pairwise(LEVELS)
        for label in CUSTOMER_LABELS
    )
    return Scope.objects.filter(named).exclude(labels__has_key="customer")


def items_naming(code: str) -> QuerySet[Fact]:
    """Those in any state that have the id anywhere in their namespace, and no customer in their scope."""
    named = merged.any_of(Q(labels__contains={level: spelt(code)}) for level in LEVELS)
    scopes = Scope.objects.filter(named).exclude(labels__has_key="customer")
    return Fact.objects.present().filter(scope__in=scopes, handling=Handling.ITEM)


def labels_at(grant: Grant, address: Address) -> Labels:
    return labels_of(address.namespace, grant.read_scope(address.scope))


def item_at(grant: Grant, address: Address) -> Fact | None:
    scope = grant.space.scopes.filter(digest=digest(labels_at(grant, address)))
    found = live_items().filter(scope__in=scope, digest=item_digest(escaped(address.key)))
    return found.select_related("scope").order_by("id").last()


def scopes_under(grant: Grant, prefix: list[str], scope: Labels) -> QuerySet[Scope]:
    """Even an agent may look across namespaces, but never across scopes."""
    scope = grant.read_scope(scope)
    below = grant.space.scopes.filter(labels__contains=labels_of(prefix, scope), labels__has_key=LEVELS[0])
    return below.alias(rest=Without(F("labels"), Value(LEVELS))).filter(rest=scope)


def namespaces(grant: Grant, asked: Namespaces) -> list[tuple[str, ...]]:
    in_use = scopes_under(grant, [], asked.scope).filter(
        id__in=live_items().filter(space=grant.space).values("scope")
    )
    found = {
        namespace[: asked.max_depth]
        for namespace in map(namespace_of, in_use.values_list("labels", flat=True).iterator())
        if all(condition.matches(namespace) for condition in asked.conditions)
    }
    return sorted(found)[asked.offset : asked.offset + asked.limit]


def search_items(grant: Grant, asked: Search) -> list[Hit]:
    """The best matches for the query, then the others, the last written first. The query is masked already."""
    scopes, end = scopes_under(grant, asked.prefix, asked.scope), asked.offset + asked.limit
    items = live_items().filter(scope__in=scopes).order_by("-written_at", "-id")
    has_query = bool(asked.query.strip())
    if has_query:
        items = items.exclude(metadata__contains={"index": False})
    if asked.filter:
        contents = items.values_list("id", "content").iterator()
        ids = (pk for pk, content in contents if matches(json.loads(content), asked.filter))
        items = items.filter(id__in=list(islice(ids, None if has_query else end)))
    hits = []
    if has_query:
        tuning = replace(Tuning.of(grant.space, BLENDED), context_weight=0)
        area = Area.of(grant.space, items.order_by(), list(scopes))
        hits = search(area, asked.query, tuning, BEST_MATCHES)
    others = items.exclude(id__in=[hit.fact.pk for hit in hits]).select_related("scope")
    rest = others[max(asked.offset - len(hits), 0) : max(end - len(hits), 0)]
    return hits[asked.offset : end] + [Hit(fact) for fact in rest]
