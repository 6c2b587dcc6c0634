from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from facts.drafts import Selection
from facts.models import Fact, Outcome, State, Write
from facts.models.facts import FactQuerySet
from spaces import prepared
from spaces.access import Grant
from spaces.errors import Forbidden, NotFound
from spaces.models import Scope
from spaces.queries.scopes import listable
from spaces.values import Labels

BY_ID = f"SELECT {prepared.columns(Fact)} FROM facts_fact WHERE id = ANY(%s::bigint[]) AND status <> 'undone'"
LOOKUPS = {
    "kind": "kind",
    "metadata": "metadata__contains",
    "contains": "content__icontains",
    "since": "observed_at__gte",
    "before": "observed_at__lt",
}


def selected(grant: Grant, selection: Selection, state: str = "") -> FactQuerySet:
    """`state` overrides the selection's."""
    if grant.is_agent and selection.state != State.LIVE:
        raise Forbidden(_("Only live facts reach agents."))
    facts = Fact.objects.filter(space=grant.space)
    state = state or selection.state
    facts = facts.present() if state == "all" else facts.in_state(state)
    if selection.scope or grant.is_agent:
        facts = facts.filter(scope__in=listable(grant, selection.scope))
    if selection.ids is not None:
        facts = facts.filter(id__in=selection.ids)
    return facts.filter(
        **{lookup: value for name, lookup in LOOKUPS.items() if (value := getattr(selection, name))}
    )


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
    facts, known = {}, {scope.pk: scope for scope in scopes}
    for row in prepared.rows(BY_ID, [ids]):
        if (fact := prepared.instance(Fact, row)).scope_id in known:
            fact.scope, facts[fact.pk] = known[fact.scope_id], fact
    return facts


def history(fact: Fact) -> QuerySet[Write]:
    return fact.writes.filter(undone=False).select_related("actor").order_by("-id")


def versions(fact: Fact) -> QuerySet[Write]:
    """The writes that have been its content."""
    return history(fact).filter(Q(pk=fact.wording_id) | ~Q(outcome__in=[Outcome.FOLDED, Outcome.SUPPRESSED]))


def as_json(fact: Fact) -> dict[str, Any]:
    return {
        "id": fact.pk,
        "content": fact.content,
        "summary": fact.summary,
        "kind": fact.kind,
        "importance": fact.importance,
        "metadata": fact.metadata,
        "scope": fact.scope.labels,
        "state": fact.state,
        "sensitive": fact.sensitive,
        "key": fact.key or None,
        "run": fact.run or None,
        "version": fact.wording_id,
        "successor": fact.successor_id,
        "times_written": fact.times_written,
        "times_reused": fact.times_reused,
        "times_useful": fact.times_useful,
        "observed_at": fact.observed_at,
        "expires_at": fact.expires_at,
        "created_at": fact.created_at,
        "written_at": fact.written_at,
        "recalled_at": fact.recalled_at,
    }


def write_json(write: Write) -> dict[str, Any]:
    fields = ("id", "content", "outcome", "run", "quote", "observed_at", "created_at")
    return {name: getattr(write, name) for name in fields} | {
        "actor": write.actor.name if write.actor else None
    }
