import random

import pytest

from graphs.queries import walks

C1, C2 = {"customer": "c-1"}, {"customer": "c-2"}


def test_a_walk_goes_forwards_and_backwards_and_says_how(graph):
    graph.add(
        "person:alice works_at org:acme", "person:bob works_at org:acme", "person:cy works_at org:other"
    )
    items = graph.post("traverse", {"start": "Alice", "path": ["works at", "^works_at"]})["items"]
    assert [item["entity"] for item in items] == ["person:alice", "person:bob"]
    assert [(step["subject"], step["object"]) for step in items[1]["steps"]] == [
        ("person:alice", "org:acme"),
        ("person:bob", "org:acme"),
    ]


def test_walks_and_shortest_paths_equal_a_plain_set_computation(graph):
    dice = random.Random(5)
    edges = {(f"n:{dice.randrange(25)}", f"n:{dice.randrange(25)}") for _ in range(45)}
    graph.add(*(f"{one} to {other}" for one, other in sorted(edges)))
    nodes = sorted({end for edge in edges for end in edge})
    for start in nodes[:8]:
        reached = around = {start}
        distance = {start: 0}
        for steps in range(1, 4):
            reached = {other for one, other in edges if one in reached}
            assert graph.walk(start, *["to"] * steps) == reached
            around = {end for edge in edges if set(edge) & around for end in edge}
            distance = dict.fromkeys(around, steps) | distance
        for end, steps in sorted(distance.items())[:5]:
            assert len(graph.post("path", {"start": start, "end": end})["steps"]) == steps


def test_a_cycle_ends(graph):
    graph.add("n:a to n:b", "n:b to n:a", "n:c to n:d")
    assert graph.walk("n:a", *["to"] * 6) == {"n:a"}
    assert graph.post("path", {"start": "n:a", "end": "n:d"}) == {
        "found": False,
        "truncated": False,
        "entities": [],
        "steps": [],
    }
    graph.post("traverse", {"start": "n:a", "path": ["to"] * 7}, status=422)


def test_a_hub_gives_a_capped_view_and_a_walk_that_says_it_was_cut(graph, monkeypatch):
    rows = [f"n:{number} x hub:h" for number in range(3000)] + [
        f"n:{n} x n:{n + 1}" for n in range(3000, 4998, 2)
    ]
    for start in range(0, len(rows), 1000):
        graph.add(*rows[start : start + 1000], content="x")
    view = graph.post("graph", {})
    assert (len(view["nodes"]) <= 80, view["total"], view["truncated"]) == (True, 4999, True)
    assert "hub:h" in {node["entity"] for node in view["nodes"]}
    monkeypatch.setattr(walks, "MILLISECONDS_PER_QUERY", 60_000)  # Only its size may cut this walk.
    walk = graph.post("traverse", {"start": "hub:h", "path": ["^x"]})
    assert (len(walk["items"]), walk["truncated"]) == (200, True)
    monkeypatch.setattr(walks, "MILLISECONDS_PER_QUERY", 1)
    assert graph.post("traverse", {"start": "hub:h", "path": ["^x", "x"]})["truncated"]


def test_expired_excluded_and_other_scopes_edges_are_never_walked(graph, walker, later):
    graph.declare("org:acme")
    walker.add("org:acme offers coupon:brief", scope=C1, ttl_seconds=2)
    graph.exclude(walker.add("org:acme offers coupon:wrong", scope=C1)["items"][0])
    walker.add("org:acme offers coupon:theirs", scope=C2)
    assert walker.walk("org:acme", "offers", scope=C1) == {"coupon:brief"}
    later(seconds=3)
    assert walker.walk("org:acme", "offers", scope=C1) == walker.walk("org:acme", "offers") == set()
    assert walker.get("neighbours", entity="org:acme", scope=C1)["items"] == []


@pytest.mark.parametrize("together", [True, False])
def test_a_second_object_of_a_single_valued_relationship_supersedes(graph, together):
    graph.configure(supersede_on_conflict=True)
    triples = [
        f"person:ann {name} city:{city}"
        for name in ("lives_in", "visited")
        for city in ("daejeon", "ulsan", "daejeon")
    ]
    for each in [triples] if together else [[triple] for triple in triples]:
        graph.add(*each)
    assert graph.walk("person:ann", "lives_in") == {"city:daejeon"}
    assert len(graph.walk("person:ann", "visited")) == 2


def test_without_supersede_it_goes_to_review(graph):
    graph.add("person:ann lives_in city:daejeon", "person:ann lives_in city:ulsan")
    assert graph.reviews() == [("conflict", "ann lives in daejeon", "ann lives in ulsan")]


def test_recall_brings_the_facts_near_an_entity_that_the_query_names(graph):
    graph.declare("org:h1", aliases=["한빛푸드"])
    graph.add("order:42 belongs_to org:h1", "incident:7 affected order:42", "order:43 belongs_to org:z9")
    hits = graph.post("recall", {"query": "한빛푸드에 무슨 일이 있었지?"})["items"]
    assert [hit["content"] for hit in hits if hit["parts"]["graph"]] == ["42 belongs to h1", "7 affected 42"]


def test_switching_form_both_ways_loses_nothing(graph):
    graph.add("person:ann works_at org:acme")
    graph.write("Likes tea")
    before = graph.all("facts"), graph.edges()
    graph.configure(form="vector")
    assert graph.recall("Where does Ann work?")[0] == "ann works at acme"
    graph.configure(form="graph")
    assert (graph.all("facts"), graph.edges()) == before


def test_a_triple_without_types_is_refused(graph):
    triple = {"subject": "Alice", "relationship": "knows", "object": "person:bo"}
    assert "type:key" in graph.post("triples", {"triples": [triple]}, status=422)["detail"]
