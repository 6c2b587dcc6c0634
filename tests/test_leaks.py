"""Every page and call, as every role and kind of key with each partial grant: no text from outside it appears."""

import json

import pytest
from django.test import Client

from facts.actions.writing import Batch, commit
from facts.inputs import FactInput
from facts.models import Fact
from memory_admin.integrations.mem0.ids import MemoryIds
from spaces.access import Grant
from spaces.actions.keys import create_key
from spaces.models import Job, Space
from tests.client import Api, work
from tests.conftest import log_in, person
from tests.customers.conftest import hire
from tests.insights.conftest import theme_like
from tests.routes import API, ITEM, MEM0, OTHER_PROTOCOLS, PAGES, admits
from tests.test_routes import attempt, filled

MARKS = {"clinic": "quillwort", "shop": "bladdernut", "handbook": "sneezewort"}
FORMS = {"clinic": "vector", "shop": "graph", "handbook": "wiki"}
# What each list is asked for, beyond its route.
VARIANTS = ["?q=allergic", "?state=all", "?scope=%7B%22customer%22%3A%22both%22%7D", "?format=csv"]


def fill(api, slug):
    """A desk that remembers in the space and reads the handbook, with a customer of its own and a shared one."""
    mark, here = MARKS[slug], Api(api.key, slug)
    desk = hire(api, slug, spaces=[{"space": slug, "auto_remember": True}, {"space": "handbook"}])
    for customer in (f"{mark}-1", "both"):
        for name in (f"{mark} first {customer}", f"{mark} second {customer}"):
            run = desk.start(customer, id=name, name=f"Ms {mark}", phone="010-0000-1234")
            desk.post(f"/agents/{slug}/context", {"query": f"is {mark} safe?", "run": name})
            desk.finish(
                desk.end(run, f"I am allergic to {mark}", f"My plant is {mark}", f"do you sell {mark}?")
            )
        desk.call("PATCH", f"/customers/{customer}", {"attributes": {"note": f"Asked about {mark}"}})
    desk.post(
        f"/agents/{slug}/context",
        {"query": mark, "run": f"{mark} unstarted", "scope": {"customer": f"{mark}-1"}},
    )
    failed = desk.end(desk.start("both", id=f"{mark} failed"), f"I grow {mark}")["job"]
    Job.objects.filter(pk=failed).update(status="failed")
    scope = {"customer": "both", "agent": slug}
    fact, _rival = here.write_all([f"Grows {mark}", f"Sells {mark}"], scope=scope, key="trade")
    here.post("triples", {"triples": [{"subject": "n:a", "relationship": "to", "object": f"n:{mark}"}]})
    cast = {"agent": slug, "failed_run": f"{mark} failed", "job_id": failed, "fact_id": fact["id"]}
    cast["draft"] = desk.talk(f"My plant is {mark}", customer="both", draft=True)["id"]
    cast["memory_id"] = MemoryIds.load().of(Fact.objects.get(pk=fact["id"]))
    cast["theme_id"] = theme_like(fact).pk
    cast |= fill_more(here, desk, mark, scope)
    reads = [event["id"] for event in Api(api.key, "handbook").all("events", verb="recall", actor=slug)]
    return [
        cast | {"slug": slug, "customer": "both", "run": f"{mark} second both", "event_id": fact["event"]},
        cast | {"slug": slug, "customer": f"{mark}-2", "run": f"{mark} going on", "event_id": fact["event"]},
        cast
        | {"slug": "handbook", "customer": f"{mark}-1", "run": f"{mark} unstarted", "event_id": reads[-1]},
    ]


def fill_more(here, desk, mark, scope):
    """Text that is not in a plain fact or a finished call."""
    promise = here.write(f"We will send {mark}", scope=scope, matter="promise")
    here.post(f"facts/{promise['id']}/close")
    here.post(f"facts/{promise['id']}/wrong", {"note": f"It was not {mark}"})
    here.post("items/put", ITEM | {"value": {"drink": f"{mark} tea"}})
    here.post("items/put", {"namespace": ["users", mark], "key": mark, "value": {}})
    here.post("documents", {"text": f"Alice sells {mark} at Acme.", "scope": {"customer": "both"}})
    going_on = desk.start("both", id=f"{mark} going on")["id"]
    desk.post(f"/conversations/{going_on}/messages", {"messages": [{"role": "customer", "text": mark}]})
    desk.start(f"{mark}-2", phone="010-0000-1234")
    here.post(f"/customers/{mark}-1/merge", {"customers": [f"{mark}-2"]})
    desk.end(desk.start(f"{mark}-3"), f"My {mark} came broken.", "Please forget everything about me.")
    work()
    here.call("PATCH", f"/customers/{mark}-3", {"memory_enabled": False})
    held = FactInput(content=f"Is said to pick {mark}", scope=scope)
    commit(Batch(Grant(Space.objects.get(slug=here.space)), [held], approve_first=True))
    reviews = {each["reason"]: each["id"] for each in here.all("review")}
    return {"closed_id": promise["id"], "request_id": reviews["forget"], "review_id": reviews["held"]}


@pytest.fixture
def casts(db, admin_key):
    api = Api(admin_key)
    for slug, form in FORMS.items():
        api.post("/spaces", {"slug": slug, "form": form})
    for name in ("plant", "note"):
        api.call("PUT", f"/attributes/{name}", {})
    Api(admin_key, "handbook").write(f"Anyone allergic to {MARKS['handbook']} goes to the lead")
    rest = dict.fromkeys(["excluded_id", "fold_id", "version_id", "report_id", "actor_id", "key_id"], 1)
    rest |= {
        "tool": "recall",
        "kind": "user",
        "entity": "n:a",
        "name": "plant",
        "token": "x",
        "username": "x",
    }
    return [rest | cast for slug in ("clinic", "shop") for cast in fill(api, slug)]


def visitors(slugs):
    """Each with the routes that it is for. The agent's own desk is among them, and a new agent that it never met."""
    spaces, calls = list(Space.objects.filter(slug__in=slugs)), API + OTHER_PROTOCOLS
    for role in ("operator", "support", "viewer"):
        yield role, log_in(Client(), person(role, role, *spaces)), PAGES
        yield role, create_key(None, role, role, spaces)[1], calls
    yield "agent", create_key(None, "stranger", "agent", spaces)[1], calls
    for slug in {"clinic", "shop"} & {*slugs} if "handbook" in slugs else []:
        yield "agent", create_key(None, slug, "agent", agent=slug)[1], calls
        yield "agent", create_key(None, slug, "agent", agent=slug, pinned={"customer": "both"})[1], calls


def answers(role, visitor, routes, casts):
    requests = {
        (
            method,
            path.format(**cast) + variant,
            path.startswith(MEM0),
            "" if body is None else json.dumps(filled(body, cast)),
        )
        for method, path, roles, body in routes
        for cast in casts
        for variant in ["", *VARIANTS * (method == "GET" and path.endswith(("s", "export", "log")))]
        if admits(role, method, path, roles) and path != "/logout"
    }
    for method, url, is_mem0, data in sorted(requests, key=str):
        data = data.replace("c-1", "both")
        if routes is PAGES:
            send = visitor.get if method == "GET" else visitor.post
            response = attempt(lambda: read(send(url, json.loads(data or "{}"), follow=True)))  # noqa: B023
        else:
            scheme = "Token" if is_mem0 else "Bearer"
            client = Client(
                headers={
                    "Authorization": f"{scheme} {visitor}",
                    "Accept": "application/json, text/event-stream",
                }
            )
            url = url if is_mem0 or url.startswith(("/mcp", "/metrics")) else f"/api/v1{url}"
            response = attempt(lambda: read(client.generic(method, url, data, "application/json")))  # noqa: B023
        yield f"{role} {method} {url}", *response


def read(response):
    return response.status_code, response.getvalue().decode(errors="replace").lower()


@pytest.mark.parametrize("slugs", [[], ["handbook"], ["clinic"], ["shop", "handbook"]], ids="+".join)
def test_no_answer_holds_text_from_outside_the_grant(casts, slugs):
    seen, leaks = set(), []
    for role, visitor, routes in visitors(slugs):
        for request, status, text in answers(role, visitor, routes, casts):
            assert status < 500, request
            # A refusal may repeat the id that was asked for.
            found = {
                slug
                for slug, mark in MARKS.items()
                if mark in text and not (status >= 400 and mark in request)
            }
            leaks += [(request, slug) for slug in found - {*slugs}]
            seen |= found
    assert leaks == []
    assert seen == {*slugs}
