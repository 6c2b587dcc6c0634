"""Facts as mem0 selects and shows them. Its filters are containment, so an agent must name a user."""

from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from facts.models import Fact, State, Write
from facts.queries.facts import versions
from memory_admin.integrations.mem0.ids import MemoryIds
from memory_admin.integrations.mem0.requests import SCOPE_KEYS, Filtered, Identity, Read
from spaces import merged, scopes
from spaces.access import Grant
from spaces.errors import Invalid, NotFound
from spaces.models import Scope
from spaces.queries.scopes import containing
from spaces.queries.workspace import workspace_zone


def labels_of(grant: Grant, given: Identity) -> dict[str, str]:
    if labels := grant.read_scope(given.labels):
        return labels
    raise Invalid("Give a user_id, agent_id, app_id or run_id.")


def scopes_for(grant: Grant, given: Identity) -> list[Scope]:
    labels = labels_of(grant, given)
    if grant.is_agent and "customer" not in labels:
        return list(grant.space.scopes.filter(digest=scopes.digest(labels)))
    return list(containing(grant, labels))


def scopes_of_alternative(grant: Grant, one: Identity, among: list[Identity]) -> list[Scope]:
    """With any key, a part of an `OR` that names no user reaches only scopes made of the ids given.

    Pipecat asks for "this user or this agent". Read as containment, that is all of the agent's customers.
    """
    labels = labels_of(grant, one)
    if "customer" in labels:
        return scopes_for(grant, one)
    named = {key: value for each in among if not each.user_id for key, value in each.labels.items()}
    wanted = [each for each in scopes.subsets(named | labels) if labels.items() <= each.items()]
    return list(grant.space.scopes.filter(digest__in=[scopes.digest(each) for each in wanted]))


def conditions(given: Filtered) -> QuerySet[Fact]:
    """Live facts that meet every filter but the scope."""
    wanted = {f"observed_at__{bound}": moment for bound, moment in given.filters.created_at}
    wanted["metadata__contains"] = given.filters.metadata
    return narrowed(Fact.objects.live(), **wanted).filter(written_in(given.run_id))


def narrowed(facts: QuerySet[Fact], **lookups: Any) -> QuerySet[Fact]:
    return facts.filter(**{lookup: value for lookup, value in lookups.items() if value})


def written_in(run: str | None) -> Q:
    return Q(id__in=Write.objects.filter(run=run, undone=False).values("fact")) if run else Q()


def readable(grant: Grant, given: Read, **lookups: Any) -> tuple[QuerySet[Fact], list[Scope]]:
    """The facts that a read asks for, and the scopes in which to look for them."""
    facts = narrowed(conditions(given), kind__in=given.categories, **lookups)
    if not (alternatives := given.alternatives):
        return facts, scopes_for(grant, given)
    reached = [(each, scopes_of_alternative(grant, each, alternatives)) for each in alternatives]
    either = merged.any_of(Q(scope__in=found) & written_in(each.run_id) for each, found in reached)
    return facts.filter(either), list({scope: None for _each, found in reached for scope in found})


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


def only(fields: list[str], memory: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in memory.items() if not fields or name in (*fields, "id", "score")}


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
