from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from facts import sql
from facts.inputs import Filters, Selection
from facts.models import Fact, Outcome, State, Write
from facts.models.facts import FactQuerySet
from facts.queries.lists import in_view
from facts.queries.past import facts_at
from facts.schemas import FactOut
from spaces.access import Grant
from spaces.errors import Forbidden, NotFound
from spaces.models import Scope
from spaces.queries.scopes import listable
from spaces.values import Labels

LOOKUPS = {
    "kind": "kind",
    "metadata": "metadata__contains",
    "since": "observed_at__gte",
    "before": "observed_at__lt",
}


def lookups(filters: Filters) -> dict[str, Any]:
    return {lookup: value for name, lookup in LOOKUPS.items() if (value := getattr(filters, name))}


def selected(
    grant: Grant, selection: Selection, state: str = "", as_of: datetime | None = None
) -> FactQuerySet:
    """`state` overrides the selection's. `as_of` is no part of a selection, so no bulk change can take it."""
    if grant.is_agent and selection.state != State.LIVE:
        raise Forbidden(_("Only live facts reach agents."))
    facts = facts_at(as_of, grant.actor, state or selection.state).filter(space=grant.space)
    if selection.scope or grant.is_agent:
        facts = facts.filter(scope__in=listable(grant, selection.scope))
    if selection.contains:
        facts = facts.filter(
            Q(content__icontains=selection.contains) | Q(summary__icontains=selection.contains)
        )
    if selection.ids is not None:
        facts = facts.filter(id__in=selection.ids)
    if selection.up_to:
        facts = facts.filter(id__lte=selection.up_to)
    facts = facts.filter(**lookups(selection))
    return in_view(facts, selection.view, grant.space) if selection.view else facts


def get_fact(grant: Grant, fact_id: int, scope: Labels | None = None) -> Fact:
    facts = selected(grant, Selection(scope=scope or {}), "all").select_related("scope")
    fact = facts.filter(pk=fact_id).first()
    if fact and (fact.is_in_use or not grant.is_agent):
        return fact
    if grant.is_agent:
        raise NotFound(
            _("There is no live fact %d in the scope given. An agent names it with `scope`.") % fact_id
        )
    raise NotFound(_("There is no fact %d.") % fact_id)


def facts_by_id(ids: list[int], scopes: list[Scope] | None) -> dict[int, Fact]:
    """Those that are in the scopes, each with its scope. None is any scope."""
    if scopes is None:
        return Fact.objects.present().select_related("scope").in_bulk(ids)
    known = {scope.pk: scope for scope in scopes}
    facts = {fact.pk: fact for fact in sql.facts(ids) if fact.scope_id in known}
    for fact in facts.values():
        fact.scope = known[fact.scope_id]
    return facts


def history(fact: Fact) -> QuerySet[Write]:
    return fact.writes.filter(undone=False).select_related("actor").order_by("-id")


def versions(fact: Fact) -> QuerySet[Write]:
    """The writes that have been its content."""
    return history(fact).filter(Q(pk=fact.wording_id) | ~Q(outcome__in=[Outcome.FOLDED, Outcome.SUPPRESSED]))


def as_json(fact: Fact) -> dict[str, Any]:
    """The fields of `FactOut`."""
    renamed = {"scope": fact.scope.labels, "version": fact.wording_id, "successor": fact.successor_id}
    derived = renamed | {"key": fact.key or None, "run": fact.run or None, "matter": fact.matter or None}
    return {name: derived[name] if name in derived else getattr(fact, name) for name in FactOut.model_fields}


def write_json(write: Write) -> dict[str, Any]:
    fields = ("id", "content", "outcome", "run", "quote", "observed_at", "created_at")
    return {name: getattr(write, name) for name in fields} | {
        "actor": write.actor.name if write.actor else None
    }
