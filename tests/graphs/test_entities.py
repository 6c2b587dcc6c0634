import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

C1, C2 = {"customer": "c-1"}, {"customer": "c-2"}


def test_similar_ids_are_different_entities(graph):
    graph.add(
        "order:5521 follows order:5522",
        "customer:김민수 knows customer:김민서",
        "customer:하나 works_at org:하나",
    )
    assert (len(graph.nodes()), graph.all("review")) == (6, [])


def test_case_spacing_and_an_unambiguous_alias_name_the_same_entity(graph):
    graph.declare("org:hanbit", name="Hanbit Foods", aliases=["한빛푸드"])
    added = graph.add(
        "person:ann works_at ORG:Hanbit", "person:Ann works_at org:한빛+푸드", "person:bo likes cafe:한빛푸드"
    )
    assert [item["outcome"] for item in added["items"]] == ["created", "folded", "created"]
    assert added["items"][0]["content"] == "ann works at Hanbit Foods"
    assert graph.nodes() == {"org:hanbit", "person:ann", "person:bo", "cafe:한빛푸드"}
    assert [item["entity"] for item in graph.get("entities", q="한빛", type="org")["items"]] == ["org:hanbit"]


def test_a_mention_of_a_shared_alias_merges_nothing_and_goes_to_review(graph, console):
    graph.declare("person:1", name="Sam Reyes", aliases=["Sam"])
    graph.declare("person:2", name="Samira Holt", aliases=["Sam"])
    graph.add("order:7 belongs_to person:Sam")
    (item,) = graph.all("review")
    assert (item["reason"], item["entities"]) == ("ambiguous", ["person:1", "person:2", "person:Sam"])
    assert graph.walk("order:7", "belongs_to") == {"person:Sam"}
    assert "Which is person:Sam?" in console.get("/spaces/support/review").text
    graph.post(f"review/{item['id']}", {"decision": "keep_second"})
    assert graph.walk("order:7", "belongs_to") == {"person:2"}


@pytest.mark.parametrize(
    ("one", "other"),
    [("Hanbit+Foods", "Hanbit+Foods,+Inc."), ("한빛푸드", "(주)한빛푸드"), ("Tidewell", "Tidewel")],
)
def test_look_alikes_are_suggested_once(graph, one, other):
    for _ in range(2):
        graph.add(f"person:ann knows org:{one}", f"person:bo knows org:{other}")
    (item,) = graph.all("review")
    graph.post(f"review/{item['id']}", {"decision": "keep_first"})
    assert (item["reason"], len(graph.nodes()), graph.all("review")) == ("look_alike", 3, [])


def test_three_spellings_return_with_their_own_edges_and_a_later_edge_is_kept(graph):
    spellings = ["person:jiho lives_in city:ulsan", "person:지호 owns order:1", "person:j.bae owns order:2"]
    graph.add(*spellings)
    merged = graph.merge("person:jiho", "person:지호", "person:j.bae")
    graph.add("person:jiho owns order:3")
    assert graph.walk("person:지호", "owns") == {"order:1", "order:2", "order:3"}
    assert len(graph.get("entities/person:jiho")["members"]) == 2
    graph.undo(merged)
    assert graph.edges() == {*spellings, "person:jiho owns order:3"}


def test_a_dry_run_says_what_a_merge_would_change(graph):
    graph.declare("org:a", attributes={"plan": "pro"})
    graph.declare("org:b", name="Bee", attributes={"plan": "trial"})
    graph.add("person:ann works_at org:b")
    seen = graph.merge("org:a", "org:b", dry_run=True)
    assert (seen["edges"], seen["aliases"], seen["event"]) == (1, ["Bee"], None)
    assert seen["attributes"] == [{"name": "plan", "kept": "pro", "hidden": "trial"}]
    assert len(graph.nodes()) == 3


def test_two_customers_mothers_are_two_entities_that_never_merge(graph, walker):
    walker.add("person:mother lives_in city:ulsan", scope=C1)
    walker.add("person:mother lives_in city:jeju", "person:mum likes food:tea", scope=C2)
    assert walker.walk("person:mother", "lives_in", scope=C1) == {"city:ulsan"}
    graph.merge("person:mother", "person:mother", status=409)
    assert "another scope" in graph.merge("person:mum", "person:mother", status=409)["detail"]
    assert graph.walk("person:mother", "lives_in") == {"city:ulsan", "city:jeju"}


def test_what_a_scope_adds_to_a_shared_entity_stays_private(graph, walker):
    graph.declare("org:acme", name="Acme", attributes={"tier": "gold"})
    walker.declare("org:acme", scope=C1, aliases=["my old job"], attributes={"tier": "secret"})
    walker.declare("org:the-firm", scope=C1, aliases=["that place"], attributes={"boss": "Ann"})
    walker.add("customer:c-1 sued org:the-firm", scope=C1)
    graph.merge("org:acme", "org:the-firm")
    assert walker.walk("org:acme", "^sued", scope=C1) == {"customer:c-1"}
    seen = walker.get("entities/org:acme", scope=C2)
    assert (seen["aliases"], seen["attributes"], seen["facts"], seen["members"]) == (
        [],
        {"tier": "gold"},
        [],
        [],
    )
    assert walker.get("entities", q="that place", scope=C2)["items"] == []


def test_an_excluded_entity_takes_its_edges_and_stays_out(graph):
    graph.add("person:ann knows person:bo", "person:bo knows person:cy")
    excluded = graph.post("graph/exclude", {"entities": ["person:cy"]})
    assert graph.add("person:ann knows person:cy")["items"][0]["outcome"] == "suppressed"
    assert (graph.edges(), graph.contents()) == ({"person:ann knows person:bo"}, ["ann knows bo"])
    graph.undo(excluded)
    assert graph.walk("person:ann", "knows", "knows") == {"person:cy"}


def test_undoing_triples_removes_only_the_entities_that_nothing_else_mentions(graph):
    first = graph.add("person:ann knows person:bo")
    graph.add("person:bo knows person:cy")
    graph.undo(first)
    assert graph.nodes() == {"person:bo", "person:cy"}


people = st.sampled_from([f"person:{name}" for name in "abcde"])


@settings(
    max_examples=30,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(
    st.lists(st.tuples(people, people), min_size=4, max_size=10),
    st.lists(st.tuples(people, people), min_size=1, max_size=5),
    st.randoms(use_true_random=False),
)
def test_merging_then_unmerging_in_any_order_restores_the_graph(graph, edges, merges, random):
    with transaction.atomic():
        graph.add(*(f"{one} knows {other}" for one, other in edges))
        before, merged = graph.post("graph", {}), []
        for into, entity in merges:
            if into != entity and {into, entity} <= graph.nodes():
                graph.merge(into, entity)
                merged.append(entity)
        assert len(graph.nodes()) == len(before["nodes"]) - len(merged)
        for entity in random.sample(merged, len(merged)):
            graph.unmerge(entity)
        assert graph.post("graph", {}) == before
        transaction.set_rollback(True)


def test_a_name_in_another_language_finds_an_entity_but_never_merges_with_it(graph):
    graph.add("country:Germany borders country:France", "country:Japan exports product:tea")
    assert graph.get("entities", q="독일")["items"][0]["entity"] == "country:Germany"
    graph.add("country:독일 exports product:cars")
    assert graph.walk("country:Germany", "exports") == set()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Okafor", ["org:okafor", "person:p1"]),
        ("okaf MAREN", ["person:p1"]),
        ("person:okafor", ["person:p1"]),
        ("하늘", ["person:김하늘"]),
        ("ann", ["person:mary_ann_lee"]),
        ("smith", ["person:p1"]),
        ("4412", ["order:A-4412"]),
    ],
)
def test_search_finds_any_word_of_a_name(graph, text, found):
    graph.declare("person:p1", name="Maren Okafor", aliases=["M. (Okafor-Smith)"])
    graph.add(
        "person:김하늘 knows person:mary_ann_lee", "person:joanna at org:okafor", "order:A-4412 at org:x"
    )
    assert [each["entity"] for each in graph.get("entities", q=text)["items"]] == found


def test_a_word_finds_nothing_in_another_scope(graph, walker):
    graph.declare("person:p1", C1, name="Maren Okafor")
    assert [len(walker.get("entities", q="Okafor", scope=each)["items"]) for each in (C1, C2)] == [1, 0]
