"""Facts as mem0 selects and shows them. Its filters are containment, so an agent must name a user."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from facts.models import Fact, State, Write
from facts.queries.facts import versions
from memory_admin.integrations.mem0.ids import MemoryIds
from memory_admin.integrations.mem0.requests import SCOPE_KEYS, Filtered
from spaces import merged, scopes
from spaces.access import Grant
from spaces.errors import Invalid, NotFound
from spaces.models import Scope
from spaces.queries.scopes import containing
from spaces.queries.workspace import workspace_zone


def labels_of(grant: Grant, given: Filtered) -> dict[str, str]:
    if labels := grant.read_scope(given.labels):
        return labels
    raise Invalid("Give a user_id, agent_id, app_id or run_id.")


def scopes_for(grant: Grant, given: Filtered) -> list[Scope]:
    labels = labels_of(grant, given)
    if grant.is_agent and "customer" not in labels:
        return list(grant.space.scopes.filter(digest=scopes.digest(labels)))
    return list(containing(grant, labels))


def conditions(given: Filtered, metadata: dict[str, Any] | None = None) -> QuerySet[Fact]:
    """Live facts that meet every filter but the scope."""
    filters = given.filters
    wanted = {
        "metadata__contains": filters.metadata | (metadata or {}),
        "observed_at__gte": filters.created_at.gte,
        "observed_at__lt": filters.created_at.lt,
    }
    facts = Fact.objects.live().filter(**{lookup: value for lookup, value in wanted.items() if value})
    if filters.run_id:
        return facts.filter(id__in=Write.objects.filter(run=filters.run_id, undone=False).values("fact"))
    return facts


def get_memory(grant: Grant, ids: MemoryIds, memory_id: str, also_deleted: bool = False) -> Fact:
    try:
        given = UUID(memory_id)
    except ValueError:
        raise NotFound("Memory not found.") from None
    facts = Fact.objects.present().filter(
        merged.contains("scope__labels", grant.read_scope({})), space=grant.space
    )
    fact = facts.select_related("scope").filter(pk=ids.row_id(given)).first()
    if fact and ids.names(given, fact) and (fact.is_in_use or (also_deleted and fact.state == State.EXPIRED)):
        return fact
    raise NotFound("Memory not found.")


def memory_json(ids: MemoryIds, fact: Fact) -> dict[str, Any]:
    identity = {name: fact.scope.labels.get(key) for name, key in SCOPE_KEYS.items()}
    return identity | {
        "id": ids.of(fact),
        "memory": fact.content,
        "run_id": fact.run or None,
        "metadata": fact.metadata or None,
        "categories": [fact.kind],
        "created_at": fact.observed_at,
        "updated_at": fact.written_at,
        "expiration_date": fact.expires_at and fact.expires_at.astimezone(workspace_zone()).date(),
    }


def history_json(ids: MemoryIds, fact: Fact) -> list[dict[str, Any]]:
    steps = [(each.content, each.created_at) for each in versions(fact).reverse()]
    texts: list[str | None] = [content for content, _moment in steps]
    moments = [moment for _content, moment in steps]
    if fact.state == State.EXPIRED and fact.expires_at:
        texts, moments = [*texts, None], [*moments, fact.expires_at]
    return [
        {
            "id": f"{ids.of(fact)}-{number}",
            "memory_id": ids.of(fact),
            "event": "ADD" if old is None else "DELETE" if new is None else "UPDATE",
            "old_memory": old,
            "new_memory": new,
            "created_at": moment,
        }
        for number, (old, new, moment) in enumerate(zip([None, *texts], texts, moments, strict=False))
    ]
