"""Every route as every role. An outsider is an operator who was granted no space."""

import json
import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from facts.actions.forgetting import find_meant, forget
from facts.models import Fact
from memory_admin.api import api as ninja
from memory_admin.integrations.mem0.ids import MemoryIds
from spaces.access import Grant
from spaces.actions.keys import create_key
from spaces.jobs import enqueue
from spaces.models import Job
from tests.conftest import log_in, person
from tests.insights.conftest import theme_like
from tests.routes import API, MEM0, OTHER_PROTOCOLS, PAGES, ROLES, SCOPE, TRIPLE, WEBHOOK, admits
from webhooks.actions.publishing import publish
from webhooks.models import Delivery


@pytest.fixture
def cast(api, agent, space, support):
    webhook = api.post("/webhooks", WEBHOOK)
    excluded = api.exclude(api.write("Said hello", scope=SCOPE))
    fact, _folded = api.write_all(["Prefers e-mail", "prefers e-mail."], scope=SCOPE)
    api.write_all(["Daejeon", "Ulsan"], scope=SCOPE, key="city")
    api.write("Keeps bees", scope={"customer": "c-twin"})
    api.post("triples", {"triples": [TRIPLE, TRIPLE | {"object": "n:c"}]})
    api.post("entities/merge", {"into": "n:b", "entities": ["n:c"]})
    api.call("PUT", "/attributes/mine", {})
    api.call("PATCH", "/agents/helper", {"spaces": [{"space": space.slug, "auto_remember": True}]})
    agent.post("/conversations", {"id": "draft", "customer": "c-1", "channel": "web", "draft": True})
    agent.post("/conversations/draft/end", {})
    for run in ("open", "failed"):
        agent.post("/conversations", {"id": run, "customer": "c-1", "channel": "phone"})
    Job.objects.filter(pk=agent.post("/conversations/failed/end", {})["job"]).update(status="failed")
    forget(find_meant(Grant(space), {"customer": "c-9"}, None), {"customer": "c-9"}, run="open", turn=0)
    publish()
    return {
        "webhook_id": webhook["id"],
        "delivery_id": Delivery.objects.first().pk,
        "request_id": api.all("review", reason="forget")[0]["id"],
        "agent": "helper",
        "theme_id": theme_like(fact).pk,
        "tool": "recall",
        "kind": "user",
        "customer": "c-1",
        "run": "open",
        "failed_run": "failed",
        "draft": "draft",
        "entity": "n:a",
        "fold_id": api.all(f"facts/{fact['id']}/history")[0]["id"],
        "version_id": fact["version"],
        "review_id": api.all("review")[0]["id"],
        "report_id": api.consolidate(dry_run=True)["event"],
        "slug": space.slug,
        "fact_id": fact["id"],
        "memory_id": MemoryIds.load().of(Fact.objects.get(pk=fact["id"])),
        "closed_id": api.post(f"facts/{api.write('Lost a parcel', scope=SCOPE)['id']}/close")["id"],
        "excluded_id": excluded["id"],
        "event_id": excluded["event"],
        "job_id": enqueue(Job.Kind.EMBED_MISSING, space).pk,
        "actor_id": support.pk,
        "username": support.username,
        "key_id": create_key(None, "spare", "support")[0].pk,
        "name": api.call("PUT", "/presets/mine", {})["name"],
        "token": "guess",
    }


def shape(path):
    return re.sub(r"\{\w+\}|<[\w:]+>", "*", path.partition("?")[0])


def filled(body, cast):
    text = re.sub(r'"\{(\w+)\}"', lambda name: json.dumps(cast[name[1]]), json.dumps(body))
    return json.loads(text)


def page_routes(patterns, prefix="/"):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield prefix + str(pattern.pattern)
        elif pattern.namespace != "api":
            yield from page_routes(pattern.url_patterns, prefix + str(pattern.pattern))


def test_every_route_is_listed():
    paths = ninja.get_openapi_schema(path_prefix="/")["paths"]
    served = {(method.upper(), shape(path)) for path, methods in paths.items() for method in methods}
    assert served == {(method, shape(path)) for method, path, _roles, _body in API}
    refused_to_all = {shape(MEM0 + "/"), shape(MEM0 + "/{rest}")}
    assert (
        set(map(shape, page_routes(get_resolver().url_patterns)))
        == {shape(route[1]) for route in PAGES + OTHER_PROTOCOLS} | refused_to_all
    )


def attempt(send):
    with transaction.atomic():
        response = send()
        transaction.set_rollback(True)
    return response


@pytest.mark.parametrize("role", ROLES)
def test_api_calls_admit_only_their_roles(role, cast, space):
    keys = {
        "anonymous": lambda: "ma_unknown",
        "admin": lambda: create_key(None, role, "admin")[1],
        "outsider": lambda: create_key(None, role, "operator")[1],
        "agent": lambda: create_key(None, role, "agent", [space], agent="helper")[1],
    }
    key = keys.get(role, lambda: create_key(None, role, role, [space])[1])()
    for method, path, roles, body in API + OTHER_PROTOCOLS:
        scheme = "Token" if path.startswith(MEM0) else "Bearer"
        client = Client(
            headers={"Authorization": f"{scheme} {key}", "Accept": "application/json, text/event-stream"}
        )
        prefix = "/api/v1" if (method, path, roles, body) in API else ""
        url, data = prefix + path.format(**cast), "" if body is None else json.dumps(filled(body, cast))
        response = attempt(lambda: client.generic(method, url, data, "application/json"))  # noqa: B023
        if admits(role, method, path, roles):
            assert response.status_code in (200, 202), (method, path, response.content)
        else:
            assert response.status_code in refusal(role, path), (method, path)
            assert response.json()["detail"]


@pytest.mark.parametrize("role", ROLES)
def test_pages_admit_only_their_roles(role, cast, space):
    # An agent has a key and no login, so to the console it is a stranger.
    is_person = role not in ("anonymous", "agent")
    visitor = person(
        "visitor", "operator" if role == "outsider" else role, *([] if role == "outsider" else [space])
    )
    key = create_key(None, "helper", "agent", [space], agent="helper")[1]
    for method, path, roles, body in PAGES:
        client = Client(headers={"Authorization": f"Bearer {key}"} if role == "agent" else {})
        if is_person:
            log_in(client, visitor)
        send = client.get if method == "GET" else client.post
        response = attempt(lambda: send(path.format(**cast), filled(body, cast)))  # noqa: B023
        sent_to_login = response.get("Location", "").startswith("/login?next=")
        if admits(role, method, path, roles):
            assert response.status_code in (200, 302), (method, path, response.content)
            assert not sent_to_login, (method, path)
        elif is_person or not roles:
            assert response.status_code in (refusal(role, path) if roles else [404]), (method, path)
        else:
            assert sent_to_login, (method, path)


def refusal(role, path):
    """Unseen is 404; seen but not allowed is 403."""
    if role == "anonymous":
        return [401]
    if "{slug}" in path and path.startswith("/spaces"):
        return [404] if role == "outsider" else [403]
    return [403, 404]
