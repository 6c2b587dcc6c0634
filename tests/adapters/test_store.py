"""LangGraph has no conformance tests for stores, so its own InMemoryStore is the reference."""

import asyncio
import unicodedata
from itertools import product

import pytest
from langgraph.store.base import GetOp, PutOp
from langgraph.store.memory import InMemoryStore

from memory_admin_client.langgraph import MemoryAdminStore

NAMESPACES = [
    ("users",),
    ("users", "ann"),
    ("users", "anna"),
    ("users", "Ann"),
    ("users", "ann", "notes"),
    ("teams", "ann", "notes"),
    ("users", "a/b"),
    ("users", "a%2Fb"),
    ("users", "a_%", " "),
    ("users", "한글"),
    ("users", unicodedata.normalize("NFD", "한글")),
    tuple("abcdefgh"),
]
FILTERS = [
    None,
    {"n": 3},
    {"n": {"$gt": 2, "$lte": 7}},
    {"n": {"$ne": 1}, "even": False},
    {"deep": {"tags": ["a", 1]}},
    {"missing": None},
    {"deep": {"$eq": {"tags": ["a", 0]}}},
]


@pytest.fixture(params=["agent_key", "admin_key"])
def store(request, live_server, agent_key):
    return MemoryAdminStore(url=live_server.url, key=request.getfixturevalue(request.param), space="support")


def test_it_answers_as_langgraphs_own_store_does(store):
    def found(which, prefix, wanted):
        items = which.search(prefix, filter=wanted, limit=300)
        return sorted((item.namespace, item.key, repr(item.value), item.score) for item in items)

    reference = InMemoryStore()
    for which, (n, namespace) in product((store, reference), enumerate(NAMESPACES)):
        which.put(namespace, "k/ey", {"n": n, "even": n % 2 == 0, "deep": {"tags": ["a", n % 3]}})
    for prefix, wanted in [
        *product([*NAMESPACES, ("user",), ("users", "*")], [None]),
        *product([()], FILTERS),
    ]:
        assert found(store, prefix, wanted) == found(reference, prefix, wanted)
    paths = [None, ("users",), ("*", "ann"), ("notes",), ("*", "*", "*", "*")]
    for prefix, suffix, depth in product(paths, paths, [None, 2]):
        asked = {"prefix": prefix, "suffix": suffix, "max_depth": depth}
        assert store.list_namespaces(**asked) == reference.list_namespaces(**asked)
    assert store.list_namespaces(offset=2, limit=3) == reference.list_namespaces(offset=2, limit=3)
    assert store.search((), offset=2, limit=3) == store.search(())[2:5]


def test_values_come_back_as_they_were_put(store):
    values = [
        {},
        {"z": 1.0, "a": None, "big": 2**70, "": [[[[[[[True]]]]]]]},
        {"text": " two  spaces\n\x00" + unicodedata.normalize("NFD", "한글")},
        {"long": "Likes tea. " * 1_000},
    ]
    times = []
    for value in values:
        store.put(("users", "ann"), "", value)
        item = store.get(("users", "ann"), "")
        assert repr(item.value) == repr(value)
        times.append((item.created_at, item.updated_at))
    assert len({created for created, _ in times}) == 1
    assert times == sorted(set(times))
    assert store.get(("users",), "") is None


def test_a_query_ranks_what_is_indexed(store):
    store.put(("ann",), "food", {"text": "Is allergic to walnuts", "kind": "health"})
    store.put(("ann",), "car", {"text": "Drives a blue van", "kind": "other"}, index=["text"])
    store.put(("ann",), "hidden", {"text": "Is allergic to walnuts"}, index=False)
    best, other = store.search(("ann",), query="food allergies")
    assert (best.key, other.key) == ("food", "car")
    assert best.score > other.score
    assert store.search(("ann",), query="food allergies", offset=1) == [other]
    assert store.search(("ann",), query="food allergies", filter={"kind": "other"}) == [other]
    assert store.search(("nobody",), query="food allergies") == []
    assert len(store.search(("ann",))) == 3


def test_a_batch_is_done_in_order_and_ttl_is_in_minutes(store, later):
    at = ("ann",), "k"
    ops = [PutOp(*at, {"n": 1}), PutOp(*at, None), GetOp(*at), PutOp(*at, {"n": 1}, ttl=2), GetOp(*at)]
    *nothing, item = asyncio.run(store.abatch(iter(ops)))
    assert (nothing, item.value) == ([None] * 4, {"n": 1})
    later(seconds=90)
    assert store.get(*at, refresh_ttl=False)
    later(seconds=90)
    assert (store.get(*at), store.list_namespaces()) == (None, [])


def test_masking_is_reported_and_can_be_turned_off(live_server, agent_key, api, caplog):
    store, value = MemoryAdminStore(live_server.url, agent_key, space="support"), {"to": "ann@example.com"}
    store.put(("ann",), "k", value)
    assert "masked" in caplog.text
    api.call("PATCH", "/agents/helper", {"mask_pii": False})
    store.put(("ann",), "k", value)
    assert store.get(("ann",), "k").value == value
