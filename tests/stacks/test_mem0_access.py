"""An agent's key reaches a customer only by naming them, or an id that it was given."""

import json
from datetime import timedelta
from uuid import UUID

import pytest
from django.db.models import F
from django.test import Client

from facts.models import Fact
from spaces.actions.keys import create_key

SCOPE = {"customer": "c-1", "agent": "helper", "app": "chat"}


def call(key, method, path, body=None):
    client = Client(headers={"Authorization": f"Token {key}"})
    return client.generic(method, f"/compat/mem0/support{path}", json.dumps(body or {}), "application/json")


def ids_of(key, user):
    found = call(key, "POST", "/v3/memories/", {"user_id": user}).json()["results"]
    return [each["id"] for each in found]


@pytest.fixture
def secret(api):
    return api.write("Has diabetes", scope=SCOPE, run="r-1")


def test_an_id_cannot_be_counted_to_or_made_from_a_known_one(agent, api, secret):
    own = api.write("Likes tea", scope={"customer": "c-2"})
    known = UUID(ids_of(agent.key, "c-2")[0])
    assert known.version == 4
    guesses = [secret["id"], UUID(int=secret["id"]), UUID(int=known.int ^ own["id"] ^ secret["id"])]
    for guess in [*guesses, UUID(int=known.int - 1), UUID(int=known.int + 1)]:
        for method, rest in (("GET", ""), ("GET", "history/"), ("PUT", ""), ("DELETE", "")):
            assert call(agent.key, method, f"/v1/memories/{guess}/{rest}").status_code == 404
    assert call(agent.key, "GET", f"/v1/memories/{known}/").json()["memory"] == "Likes tea"


def test_an_id_outlives_the_secret_key_and_an_update(agent, secret, settings):
    (before,) = ids_of(agent.key, "c-1")
    settings.SECRET_KEY = "another machine's"
    assert call(agent.key, "PUT", f"/v1/memories/{before}/", {"text": "Has asthma"}).json()["id"] == before


def test_an_id_does_not_name_a_later_fact_that_took_its_number_after_a_restore(agent, secret):
    (before,) = ids_of(agent.key, "c-1")
    Fact.objects.update(created_at=F("created_at") + timedelta(days=1))
    assert call(agent.key, "GET", f"/v1/memories/{before}/").status_code == 404


@pytest.mark.parametrize("pinned", [{}, {"app": "chat"}])
def test_an_agent_gets_no_list_of_customers(space, secret, pinned):
    key = create_key(None, "kiosk", "agent", [space], pinned=pinned)[1]
    assert call(key, "GET", "/v1/entities/").status_code == 403


@pytest.mark.parametrize(
    "filters",
    [
        {},
        {"agent_id": "helper"},
        {"app_id": "chat"},
        {"run_id": "r-1"},
        {"agent_id": "helper", "app_id": "chat", "run_id": "r-1"},
        {"user_id": "*"},
        {"user_id": "c-%"},
        {"user_id": None, "agent_id": "helper"},
        {"user_id": {"ne": "c-2"}},
        {"AND": [{"agent_id": "helper"}, {"metadata": {}}]},
        {"OR": [{"user_id": "c-2"}, {"agent_id": "helper"}]},
    ],
)
def test_a_filter_that_does_not_name_the_customer_reaches_nothing(agent, api, secret, filters):
    for path, body in (("/v3/memories/", {}), ("/v3/memories/search/", {"query": "diabetes"})):
        assert "Has diabetes" not in call(agent.key, "POST", path, body | {"filters": filters}).text
    call(agent.key, "DELETE", f"/v1/memories/?filters={filters}")
    assert api.contents() == ["Has diabetes"]


def test_deleting_an_agent_app_or_run_leaves_customers_alone(agent, api, secret):
    for entity in ("agent/helper", "app/chat", "run/r-1"):
        assert call(agent.key, "DELETE", f"/v2/entities/{entity}/").status_code == 403
    assert api.contents() == ["Has diabetes"]


@pytest.mark.parametrize("scope", [{}, {"agent": "helper"}, {"customer": "c-2", "agent": "helper"}])
def test_the_native_api_takes_an_id_only_with_its_scope(agent, api, secret, scope):
    triple = {"subject": "person:ann", "relationship": "has", "object": "illness:diabetes"}
    api.post("triples", {"triples": [triple], "scope": SCOPE})
    fact = f"facts/{secret['id']}"
    for method, path, body in (
        ("GET", fact, None),
        ("PUT", fact, {"content": "Is well"}),
        ("DELETE", fact, None),
        ("POST", f"{fact}/useful", None),
        ("GET", "entities/person:ann", None),
    ):
        assert agent.send(method, path, body, scope=scope).status_code in (403, 404), path
    for path in (f"{fact}/history", f"/events/{secret['event']}"):
        assert agent.send("GET", path).status_code in (403, 404), path
    assert agent.get("entities", scope=scope)["items"] == []
    agent.send("POST", "expire", {"ids": [secret["id"]], "scope": scope})
    assert "Has diabetes" in api.contents()


@pytest.mark.parametrize("role", ["agent", "admin"])
def test_pipecats_or_reaches_nobody_else(agent, api, secret, role):
    """`Mem0MemoryService` puts each of its ids in one `OR`."""
    api.write("Likes tea", scope={"customer": "u"})
    api.write("Serves tea", scope={"agent": "helper"})
    api.write("Spilt tea", scope={"agent": "helper", "run": "r-1"}, run="r-1")
    api.write("Hates tea", scope={"agent": "helper", "run": "r-2"}, run="r-2")
    api.write("Grows tea", scope={"agent": "helper", "customer": "v"}, run="r-1")
    key = (agent if role == "agent" else api).key
    for ids, expected in (
        ({"user_id": "u"}, {"Likes tea"}),
        ({"agent_id": "helper"}, {"Serves tea"}),
        ({"user_id": "u", "agent_id": "helper"}, {"Likes tea", "Serves tea"}),
        ({"agent_id": "helper", "run_id": "r-1"}, {"Serves tea", "Spilt tea"}),
        ({"user_id": "u", "agent_id": "helper", "run_id": "r-1"}, {"Likes tea", "Serves tea", "Spilt tea"}),
    ):
        filters = {"filters": {"OR": [{name: value} for name, value in ids.items()]}}
        search = {"query": "tea", "top_k": 10, "threshold": 0.1}
        for path, body in (("/v3/memories/", filters), ("/v3/memories/search/", filters | search)):
            assert {each["memory"] for each in call(key, "POST", path, body).json()["results"]} == expected


def test_an_or_keeps_to_the_pin_and_to_the_ids_beside_it(agent, space, secret):
    pinned = create_key(None, "kiosk", "agent", [space], pinned={"customer": "c-2"})[1]
    assert call(pinned, "POST", "/v3/memories/", {"filters": {"OR": [{"user_id": "c-1"}]}}).status_code == 403
    for user, count in (("c-1", 1), ("c-2", 0)):
        filters = {"AND": [{"user_id": user}, {"OR": [{"agent_id": "helper"}, {"agent_id": "other"}]}]}
        assert call(agent.key, "POST", "/v3/memories/", {"filters": filters}).json()["count"] == count
    for parts in ([], [{}], [{"user_id": "*"}], [{"user_id": None}], ["c-1"]):
        assert call(agent.key, "POST", "/v3/memories/", {"filters": {"OR": parts}}).status_code == 422


def test_what_is_inferred_waits_in_review_with_approve_first(agent, api):
    api.call("PATCH", "/agents/helper", {"spaces": [{"space": "support", "approve_first": True}]})
    body = {"user_id": "u", "messages": [{"role": "user", "content": "Likes pizza"}]}
    assert call(agent.key, "POST", "/v3/memories/add/", body).json() == {"results": []}
    assert api.reviews() == [("held", "Likes pizza")]


def test_a_chat_that_is_sent_again_at_every_turn_keeps_one_summary(agent, api):
    def add(*turns):
        messages = [{"role": role, "content": text} for role, text in turns]
        assert call(agent.key, "POST", "/v3/memories/add/", {"messages": messages, "user_id": "u"}).json()

    add(("user", "I was charged twice for my subscription last month."), ("assistant", "I see."))
    chat = [
        ("user", "My order 4412 arrived with a cracked screen."),
        ("assistant", "I have issued a full refund for order 4412."),
        ("user", "The charger was also missing from the box."),
        ("assistant", "We will send you a new charger by Friday."),
    ]
    for length in range(1, len(chat) + 1):
        add(*chat[:length])
    other, latest = sorted(api.contents(kind="episodic"), key=len)
    assert ("twice" in other, "cracked" in latest, "new charger" in latest) == (True, True, True)
