from typing import Any

from django.db.models import Exists, OuterRef
from ninja import NinjaAPI, Path

from facts.actions import pruning
from facts.actions.recalling import count_recall, log_look
from facts.actions.replacing import replace
from facts.actions.writing import write
from facts.inputs import FactInput, Question, Replacement, Selection
from facts.models import Fact, Outcome
from facts.queries.presets import BLENDED, PRECISE
from facts.queries.search import search
from facts.search.area import Area
from facts.search.tuning import Tuning
from memory_admin.api import Renderer, StrictParser, word_errors
from memory_admin.integrations.mem0 import memories, requests
from memory_admin.integrations.mem0.ids import MemoryIds
from memory_admin.integrations.mem0.inference import infer
from memory_admin.integrations.mem0.memories import get_memory, labels_of, memory_json, scopes_for
from runs.queries.runs import in_run, in_runs
from spaces.access import WRITERS, Grant, open_space
from spaces.api.base import ApiRequest, KeyAuth
from spaces.errors import Forbidden, Invalid
from spaces.queries.opt_outs import is_opted_out
from spaces.queries.scopes import containing
from spaces.values import parse


class TokenAuth(KeyAuth):
    openapi_scheme = "token"


api = NinjaAPI(
    urls_namespace="mem0",
    auth=TokenAuth(),
    parser=StrictParser(),
    renderer=Renderer(),
    openapi_url=None,
    docs_url=None,
)
word_errors(api)
Slug = Path[str]


def granted(request: ApiRequest, slug: str) -> Grant:
    return open_space(request.auth, slug, WRITERS)


@api.get("/v1/ping/")
def ping(request: ApiRequest, slug: Slug) -> dict[str, str]:
    """No e-mail address: the client would send it to its telemetry."""
    return {"status": "ok", "org_id": "memory-admin", "project_id": granted(request, slug).space.slug}


@api.post("/v3/memories/add/")
def add(request: ApiRequest, slug: Slug, body: requests.Add) -> dict[str, Any]:
    grant, ids = granted(request, slug), MemoryIds.load()
    labels = grant.write_scope(labels_of(grant, body))
    if body.infer and is_opted_out(labels):
        return {"results": []}
    messages = [message for message in body.messages if message.role != "system"]
    stated = (
        infer(request.auth, grant, body, messages)
        if body.infer
        else [{"content": each.content} for each in messages]
    )
    common = {"scope": labels, "run": body.filters.run_id, "metadata": body.filters.metadata | body.metadata}
    dates = {"observed_at": body.timestamp, "expires_at": body.expires_at}
    results = (
        write(*in_runs(grant, [parse(FactInput, each | common | dates) for each in stated]))[0]
        if stated
        else []
    )
    events = {Outcome.FOLDED: "NONE"}
    kept = (each for each in results if each.outcome != Outcome.SUPPRESSED)
    return {
        "results": [memory_json(ids, each.fact) | {"event": events.get(each.outcome, "ADD")} for each in kept]
    }


@api.post("/v3/memories/search/")
def search_memories(request: ApiRequest, slug: Slug, body: requests.Search) -> dict[str, Any]:
    grant, ids = granted(request, slug), MemoryIds.load()
    question = Question(query=grant.mask(body.query), scope=labels_of(grant, body), run=body.filters.run_id)
    area = Area.of(grant.space, memories.conditions(body, body.metadata), scopes_for(grant, body))
    tuning = Tuning.of(grant.space, PRECISE if body.rerank else BLENDED)
    hits = search(area, question.query, tuning, body.top_k or body.limit or tuning.top_k)
    hits = [hit for hit in hits if hit.score >= body.threshold]
    count_recall(in_run(grant, question.run, question.scope), question, hits)
    return {"results": [memory_json(ids, hit.fact) | {"score": min(hit.score, 1)} for hit in hits]}


@api.post("/v3/memories/")
def get_all(request: ApiRequest, slug: Slug, body: requests.GetAll) -> dict[str, Any]:
    grant, pages = granted(request, slug), parse(requests.Pages, request.GET.dict())
    facts = (
        memories.conditions(body)
        .filter(scope__in=scopes_for(grant, body))
        .select_related("scope")
        .order_by("id")
    )
    count, end = facts.count(), pages.page * pages.page_size
    found = list(facts[end - pages.page_size : end])
    log_look(grant, labels_of(grant, body), found)

    def link(page: int) -> str:
        return request.build_absolute_uri(f"?page={page}&page_size={pages.page_size}")

    around = {
        "next": link(pages.page + 1) if end < count else None,
        "previous": link(pages.page - 1) if pages.page > 1 else None,
    }
    ids = MemoryIds.load()
    return {"count": count, "results": [memory_json(ids, fact) for fact in found]} | around


@api.get("/v1/memories/{memory_id}/")
def get(request: ApiRequest, slug: Slug, memory_id: str) -> dict[str, Any]:
    grant, ids = granted(request, slug), MemoryIds.load()
    fact = get_memory(grant, ids, memory_id)
    log_look(grant, fact.scope.labels, [fact])
    return memory_json(ids, fact)


@api.put("/v1/memories/{memory_id}/")
def update(request: ApiRequest, slug: Slug, memory_id: str, body: requests.Update) -> dict[str, Any]:
    grant, ids = granted(request, slug), MemoryIds.load()
    fact = get_memory(grant, ids, memory_id)
    new = Replacement(content=body.text or fact.content, metadata=body.metadata)
    return memory_json(ids, replace(grant, fact, new)[0])


@api.get("/v1/memories/{memory_id}/history/")
def history(request: ApiRequest, slug: Slug, memory_id: str) -> list[dict[str, Any]]:
    grant, ids = granted(request, slug), MemoryIds.load()
    return memories.history_json(ids, get_memory(grant, ids, memory_id, also_deleted=True))


@api.delete("/v1/memories/{memory_id}/")
def delete(request: ApiRequest, slug: Slug, memory_id: str) -> dict[str, str]:
    """Deleting expires. Excluding would suppress the same memory when the program adds it again."""
    grant = granted(request, slug)
    parse(requests.Supported, request.GET.dict())
    fact = get_memory(grant, MemoryIds.load(), memory_id)
    pruning.require_changeable(grant, fact)
    pruning.expire_these(grant, Fact.objects.filter(pk=fact.pk), Selection(scope=fact.scope.labels))
    return {"message": "Memory deleted successfully!"}


@api.delete("/v1/memories/")
def delete_all(request: ApiRequest, slug: Slug) -> dict[str, str]:
    return expire_matching(granted(request, slug), parse(requests.Filtered, request.GET.dict()))


@api.delete("/v2/entities/{kind}/{name}/")
def delete_entity(request: ApiRequest, slug: Slug, kind: str, name: str) -> dict[str, str]:
    return expire_matching(granted(request, slug), parse(requests.Filtered, {f"{kind}_id": name}))


def expire_matching(grant: Grant, given: requests.Filtered) -> dict[str, str]:
    labels = labels_of(grant, given)
    if (
        grant.is_agent
        and "customer" not in labels
        and containing(grant, labels).exclude(labels=labels).exists()
    ):
        raise Forbidden("That would delete across users. With an agent's key, give a user_id.")
    if grant.is_agent and given.filters.run_id and "customer" not in labels and not scopes_for(grant, given):
        raise Forbidden("With an agent's key, give the user_id along with the run_id.")
    grant.require_writable(labels)
    facts = memories.conditions(given).filter(scope__in=scopes_for(grant, given))
    pruning.expire_these(grant, facts, Selection(scope=labels))
    return {"message": "Memories deleted successfully!"}


@api.get("/v1/entities/")
def users(request: ApiRequest, slug: Slug) -> dict[str, Any]:
    grant = granted(request, slug)
    if grant.is_agent and "customer" not in grant.read_scope({}):
        raise Forbidden("An agent's key cannot list users. Give a user_id, or use an operator's key.")
    in_use = containing(grant, {}).filter(Exists(Fact.objects.live().filter(scope=OuterRef("pk"))))
    kinds = (
        {"user": "customer"}
        if grant.is_agent
        else {"user": "customer", "agent": "agent", "app": "app", "run": "run"}
    )
    found = {
        (kind, labels[key])
        for labels in in_use.values_list("labels", flat=True).iterator()
        for kind, key in kinds.items()
        if key in labels
    }
    results = [{"id": name, "name": name, "type": kind} for kind, name in sorted(found)]
    return {"count": len(results), "next": None, "previous": None, "results": results}


@api.api_operation(["GET", "POST", "PUT", "PATCH", "DELETE"], "/{path:rest}")
def unsupported(request: ApiRequest, slug: Slug, rest: str) -> None:
    granted(request, slug)
    raise Invalid(f"Memory Admin does not support {request.method} /{rest}")
