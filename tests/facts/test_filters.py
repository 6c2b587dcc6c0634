"""A recall's filters, and parameters that a call does not know."""

import re

import pytest

from facts.search import shortlist
from memory_admin.api import api as ninja

SCOPE = {"customer": "c-1", "agent": "helper"}
WANTED = [f"Bought tea cups in shop {number}" for number in range(3)]


@pytest.fixture
def crowded(api):
    """The wanted facts match the query worse than twenty others."""
    api.write_all([f"Likes green tea number {number}" for number in range(20)], scope=SCOPE)
    api.write_all(
        WANTED, scope=SCOPE, kind="event", metadata={"till": 4, "paid": True}, observed_at="2024-03-03"
    )


@pytest.mark.parametrize("plan", ["cached", "shortlist"])
def test_a_filtered_recall_returns_a_full_k(agent, crowded, monkeypatch, plan):
    if plan == "shortlist":
        monkeypatch.setattr(shortlist, "CACHED_UP_TO", 0)
        monkeypatch.setattr(shortlist, "SCORE_ALL_UP_TO", 0)
    for filters in (
        {"kind": "event"},
        {"metadata": {"till": 4}},
        {"since": "2024-03-03", "before": "2024-03-04"},
        {"as_of": "2024-04-01"},
    ):
        for query in ("likes green tea", ""):
            asked = {"query": query, "scope": SCOPE, "limit": 3} | filters
            assert sorted(agent.recall(**asked)) == WANTED
            assert (
                sorted(item["content"] for item in agent.post("/agents/helper/context", asked)["items"])
                == WANTED
            )
    assert agent.recall("tea", scope=SCOPE, before="2024-03-03") == []


def test_the_recall_tab_filters(console, crowded):
    def page(**filters):
        return console.get(
            "/spaces/support/recall", {"query": "tea", "scope": "customer=c-1, agent=helper"} | filters
        ).text

    for filters in ({"kind": "event"}, {"metadata": '{"till": 4}'}, {"until": "2024-03-03"}):
        assert WANTED[0] in page(**filters)
        assert "Likes green" not in page(**filters)
    assert "be a JSON object" in page(metadata="[1]")


def test_an_unknown_parameter_is_refused_by_name(api):
    assert api.call("GET", "facts", status=422, colour="red") == {"detail": "colour: is not a known field"}
    assert "scop" in api.post("facts", {"content": "Keeps bees"}, 422, scop="c-1")["detail"]
    assert api.contents() == []


def test_every_call_that_needs_no_other_input_refuses_one(api):
    for path, operations in ninja.get_openapi_schema()["paths"].items():
        for method, operation in operations.items():
            required = [
                each for each in operation["parameters"] if each["in"] == "query" and each["required"]
            ]
            if "requestBody" not in operation and not required:
                address = re.sub(r"\{\w+\}", "1", path.removeprefix("/api/v1"))
                assert "colour" in api.call(method.upper(), address, status=422, colour="red")["detail"]


def test_a_list_that_comes_whole_still_takes_a_limit(api):
    assert api.all("/presets", limit=200) == api.all("/presets")
