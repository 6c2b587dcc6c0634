from datetime import datetime
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from facts.models import Fact, State, Write
from facts.models.facts import FactQuerySet
from facts.queries.facts import as_json
from facts.queries.past import facts_at
from spaces import merged, scopes
from spaces.access import Grant, pin, visible_spaces
from spaces.errors import Forbidden, NotFound
from spaces.models import Actor, Scope


def scopes_of(actor: Actor, code: str) -> QuerySet[Scope]:
    """Staff see all of a customer's scopes in their spaces; an agent sees those that it can read."""
    labels = pin(actor, {"customer": code})
    found = Scope.objects.filter(
        merged.contains("labels", {"customer": code}), space__in=visible_spaces(actor).values("id")
    )
    if actor.is_agent:
        return found.filter(
            digest__in=map(
                scopes.digest, merged.with_siblings(*scopes.subsets({"agent": actor.name} | labels))
            )
        )
    return found


def memories(actor: Actor, code: str, state: str = State.LIVE, as_of: datetime | None = None) -> FactQuerySet:
    if actor.is_agent and state != State.LIVE:
        raise Forbidden(_("Only live facts reach agents."))
    facts = facts_at(as_of, actor, state).filter(scope__in=list(scopes_of(actor, code)))
    return facts.select_related("scope", "space")


def with_quotes(facts: QuerySet[Fact], as_of: datetime | None = None) -> QuerySet[Fact]:
    """Adds `quote` and `quoted_in`: the customer's latest words behind each fact, and their run."""
    quoted = Write.objects.filter(fact=OuterRef("pk"), undone=False).exclude(quote="").order_by("-id")
    if as_of:  # Not an earlier wording's, since a summary may have been trimmed of what that quotes.
        quoted = quoted.filter(observed_at__lte=as_of, id__gte=OuterRef("wording"))
    return facts.annotate(
        quote=Subquery(quoted.values("quote")[:1]), quoted_in=Subquery(quoted.values("run")[:1])
    )


def get_memory(actor: Actor, code: str, fact_id: int) -> tuple[Grant, Fact]:
    if fact := memories(actor, code, State.LIVE if actor.is_agent else "all").filter(pk=fact_id).first():
        return Grant(fact.space, actor), fact
    raise NotFound(_("There is no fact %d.") % fact_id)


def memory_json(fact: Fact) -> dict[str, Any]:
    return as_json(fact) | {"space": fact.space.slug, "quote": getattr(fact, "quote", None)}
