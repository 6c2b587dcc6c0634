"""Under a filter, an action changes nothing that the filter hides."""

import pytest

C1, C2 = {"customer": "c-1"}, {"customer": "c-2"}
ANN, BO = "person:ann works_at org:acme", "person:bo works_at org:acme"


@pytest.fixture(autouse=True)
def acme(graph):
    graph.declare("org:acme")
    graph.add(ANN, scope=C1)
    graph.add(BO, scope=C2)


def exclude(graph, *entities, status=None, **body):
    return graph.post("graph/exclude", {"entities": entities, **body}, status)


def test_excluding_a_shared_entity_takes_the_shown_edges_and_leaves_it_to_others(graph, walker):
    graph.add("org:acme based_in city:ulsan")
    excluded = exclude(graph, "org:acme", scope=C1)
    assert (excluded["count"], excluded["kept"], graph.edges()) == (2, ["org:acme"], {BO})
    assert walker.walk("org:acme", "^works_at", scope=C2) == {"person:bo"}
    assert walker.add("person:cy works_at org:acme", scope=C2)["items"][0]["outcome"] == "created"
    assert "Clear the filter" in exclude(graph, "org:acme", scope=C1, status=409)["detail"]
    graph.undo(excluded)
    assert ANN in graph.edges()


def test_what_another_customer_merged_into_it_stays(graph, walker):
    graph.add("person:bo sued org:the-firm", scope=C2)
    graph.merge("org:acme", "org:the-firm")
    exclude(graph, "org:acme", scope=C1)
    assert walker.walk("person:bo", "sued", scope=C2) == {"org:acme"}


def test_a_private_entity_goes_and_its_namesake_stays(graph):
    graph.add("person:ann likes food:tea", scope=C2)
    assert exclude(graph, "person:ann", scope=C1)["kept"] == []
    assert graph.edges() == {BO, "person:ann likes food:tea"}
    assert graph.add(ANN, scope=C1)["items"][0]["outcome"] == "suppressed"


def test_a_hidden_edge_is_not_excluded_by_its_id(graph):
    exclude(graph, scope=C1, facts=[fact["id"] for fact in graph.all("facts")])
    assert graph.edges() == {BO}


def test_edges_to_a_hidden_type_stay_and_keep_their_entity(graph):
    graph.add("org:acme based_in city:ulsan", "org:other based_in city:jeju")
    excluded = exclude(graph, "org:acme", "org:other", hidden_types=["person"])
    assert (excluded["kept"], graph.edges()) == (["org:acme"], {ANN, BO})
    assert "org:other" not in graph.nodes()


def test_without_a_filter_every_scope_loses_the_entity(graph):
    assert exclude(graph, "org:acme")["kept"] == []
    assert (graph.edges(), graph.nodes()) == (set(), {"person:ann", "person:bo"})


def test_a_shared_entity_is_merged_away_and_unmerged_only_without_a_filter(graph):
    graph.declare("org:other")
    for dry_run in (True, False):
        refused = graph.merge("org:other", "org:acme", scope=C1, dry_run=dry_run, status=409)
        assert "Clear the filter" in refused["detail"]
    assert graph.edges() == {ANN, BO}
    graph.merge("org:other", "org:acme")
    graph.post("entities/unmerge", {"entities": ["org:acme"], "scope": C1}, 409)
    assert "org:acme" not in graph.nodes()


def test_a_merge_under_a_filter_leaves_other_customers_namesakes(graph):
    graph.add("person:ann sued org:the-firm", scope=C1)
    graph.add("person:bo sued org:the-firm", scope=C2)
    graph.merge("org:acme", "org:the-firm", scope=C1)
    assert graph.edges() == {ANN, BO, "person:ann sued org:acme", "person:bo sued org:the-firm"}
