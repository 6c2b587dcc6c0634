from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef
from ninja import NinjaAPI, Path

from facts.actions import pruning
from facts.actions.recalling import count_recall, log_look
from facts.actions.replacing import replace
from facts.actions.usage import report_useful, report_wrong
from facts.actions.writing import Batch
from facts.inputs import FactInput, Question, Replacement, Selection
from facts.models import Fact, Outcome, State
from facts.queries.presets import BLENDED, PRECISE
from facts.queries.search import search
from facts.search.area import Area
from facts.search.tuning import Tuning
from memory_admin.api import Renderer, StrictParser, word_errors
from memory_admin.integrations.mem0 import memories, requests
from memory_admin.integrations.mem0.ids import MemoryIds
from memory_admin.integrations.mem0.inference import approves_first, infer
from memory_admin.integrations.mem0.memories import get_memory, labels_of, memory_json, only, scopes_for
from memory_admin.integrations.mem0.secrets import masked
from memory_admin.integrations.mem0.summaries import store
from runs.inputs import said
from runs.queries.runs import in_run, in_runs
from runs.turns import texts_of
from spaces.access import WRITERS, Grant, open_space
from spaces.api.base import ApiRequest, KeyAuth
from spaces.errors import Forbidden, Invalid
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
    messages = masked(grant, labels, [each for each in said(body.messages) if each["text"].strip()])
    stated = (
        infer(request.auth, grant, labels, body, messages)
        if body.infer and messages
        else [{"content": each["text"]} for each in messages]
    )
    common = {"scope": labels, "run": body.filters.run_id, "metadata": body.filters.metadata | body.metadata}
    dates = {"observed_at": body.timestamp, "expires_at": body.expires_at}
    grant, inputs = in_runs(grant, [parse(FactInput, each | common | dates) for each in stated])
    approve_first = body.infer and approves_first(grant)
    chat = texts_of(messages) if body.infer else []
    results = store(Batch(grant, inputs, approve_first=approve_first), chat) if inputs else []
    events = {Outcome.FOLDED: "NONE"}
    kept = (each for each in results if each.outcome != Outcome.SUPPRESSED and each.fact.status != State.HELD)
    return {
        "results": [memory_json(ids, each.fact) | {"event": events.get(each.outcome, "ADD")} for each in kept]
    }


@api.post("/v3/memories/search/")
def search_memories(request: ApiRequest, slug: Slug, body: requests.Search) -> dict[str, Any]:
    grant, ids = granted(request, slug), MemoryIds.load()
    question = Question(
        query=grant.mask(body.query), scope=labels_of(grant, body.subject), run=body.subject.run_id
    )
    area = Area.of(grant.space, *memories.readable(grant, body, metadata__contains=body.metadata))
    tuning = Tuning.of(grant.space, PRECISE if body.rerank else BLENDED)
    hits = search(area, question.query, tuning, body.top_k or body.limit or tuning.top_k)
    hits = [hit for hit in hits if hit.score >= body.threshold]
    count_recall(in_run(grant, question.run, question.scope), question, hits)
    found = [memory_json(ids, hit.fact) | {"score": min(hit.score, 1)} for hit in hits]
    return {"results": [only(body.fields, each) for each in found]}


@api.post("/v3/memories/")
def get_all(request: ApiRequest, slug: Slug, body: requests.GetAll) -> dict[str, Any]:
    grant, pages = granted(request, slug), parse(requests.Pages, request.GET.dict())
    facts, scopes = memories.readable(
        grant, body, observed_at__gte=body.start_date, observed_at__lte=body.end_date
    )
    facts = facts.filter(scope__in=scopes).select_related("scope").order_by("id")
    found, ids = list(facts[pages.rows]), MemoryIds.load()
    log_look(grant, labels_of(grant, body.subject), found)
    results = [only(body.fields, memory_json(ids, fact)) for fact in found]
    return page_json(request, pages, facts.count(), results)


def page_json(request: ApiRequest, pages: requests.Pages, count: int, results: list[Any]) -> dict[str, Any]:
    def link(page: int) -> str:
        return request.build_absolute_uri(f"?page={page}&page_size={pages.page_size}")

    return {
        "count": count,
        "results": results,
        "next": link(pages.page + 1) if pages.rows.stop < count else None,
        "previous": link(pages.page - 1) if pages.page > 1 else None,
    }


@api.get("/v1/memories/{memory_id}/")
def get(request: ApiRequest, slug: Slug, memory_id: str) -> dict[str, Any]:
    grant, ids = granted(request, slug), MemoryIds.load()
    fact = get_memory(grant, ids, memory_id)
    log_look(grant, fact.scope.labels, [fact])
    return memory_json(ids, fact)


@api.put("/v1/memories/{memory_id}/")
def update(request: ApiRequest, slug: Slug, memory_id: str, body: requests.Update) -> dict[str, Any]:
    grant, ids = granted(request, slug), MemoryIds.load()
    return memory_json(ids, updated(grant, get_memory(grant, ids, memory_id), body))


def updated(grant: Grant, fact: Fact, given: requests.Update) -> Fact:
    new = Replacement(content=given.text or fact.content, metadata=given.metadata)
    return replace(grant, fact, new, given.expires_at)[0]


def changeable(grant: Grant, named: Sequence[requests.Named]) -> list[Fact]:
    """All are found first, so that one wrong id stops a batch before it changes anything."""
    ids = MemoryIds.load()
    facts = [get_memory(grant, ids, each.memory_id) for each in named]
    for fact in facts:
        pruning.require_changeable(grant, fact)
    return facts


@api.put("/v1/batch/")
def batch_update(request: ApiRequest, slug: Slug, body: requests.BatchUpdate) -> dict[str, str]:
    grant = granted(request, slug)
    facts = changeable(grant, body.memories)
    for fact, given in zip(facts, body.memories, strict=True):
        updated(grant, fact, given)
    return {"message": f"Successfully updated {len(facts)} memories"}


@api.delete("/v1/batch/")
def batch_delete(request: ApiRequest, slug: Slug, body: requests.BatchDelete) -> dict[str, str]:
    grant = granted(request, slug)
    by_scope = defaultdict(set)
    for fact in changeable(grant, body.memories):
        by_scope[fact.scope].add(fact.pk)
    for scope, ids in by_scope.items():
        pruning.expire_these(grant, Fact.objects.filter(id__in=ids), Selection(scope=scope.labels))
    return {"message": f"Successfully deleted {sum(map(len, by_scope.values()))} memories"}


@api.post("/v1/feedback/")
def feedback(request: ApiRequest, slug: Slug, body: requests.Feedback) -> dict[str, str]:
    grant = granted(request, slug)
    report = report_useful if body.feedback == "POSITIVE" else report_wrong
    report(grant, get_memory(grant, MemoryIds.load(), body.memory_id))
    return {"id": body.memory_id, "feedback": body.feedback, "message": "Feedback recorded"}


@api.get("/v1/memories/{memory_id}/history/")
def history(request: ApiRequest, slug: Slug, memory_id: str) -> list[dict[str, Any]]:
    grant, ids = granted(request, slug), MemoryIds.load()
    return memories.history_json(ids, get_memory(grant, ids, memory_id, also_deleted=True))


@api.delete("/v1/memories/{memory_id}/")
def delete(request: ApiRequest, slug: Slug, memory_id: str) -> dict[str, str]:
    """Deleting expires. Excluding would suppress the same memory when the program adds it again."""
    grant = granted(request, slug)
    parse(requests.Delete, request.GET.dict())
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
    if request.GET:
        pages = parse(requests.Pages, request.GET.dict())
        return page_json(request, pages, len(results), results[pages.rows])
    # `delete_users` reads one answer, and takes it for everyone.
    return {"count": len(results), "next": None, "previous": None, "results": results}


@api.api_operation(["GET", "POST", "PUT", "PATCH", "DELETE"], "/{path:rest}")
def unsupported(request: ApiRequest, slug: Slug, rest: str) -> None:
    granted(request, slug)
    raise Invalid(f"Memory Admin does not support {request.method} /{rest}")
