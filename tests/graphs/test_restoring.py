import pytest

C1, C2 = {"customer": "c-1"}, {"customer": "c-2"}
WAYS = {
    "one by API": lambda graph, console, fact: graph.post(f"facts/{fact}/restore"),
    "many by API": lambda graph, console, fact: graph.post("restore", {"ids": [fact], "state": "excluded"}),
    "one in the console": lambda graph, console, fact: console.post(f"/spaces/support/facts/{fact}/restore"),
    "many in the console": lambda graph, console, fact: console.post(
        "/spaces/support/facts/bulk", {"action": "restore", "ids": [fact], "state": "excluded"}
    ),
}


def delete(graph, entity):
    return graph.post("graph/exclude", {"entities": [entity]})


@pytest.mark.parametrize("way", WAYS)
def test_restoring_a_fact_brings_back_its_node_and_that_edge_alone(graph, console, way):
    graph.declare("person:bo", aliases=["Robert"])
    fact = graph.add("person:ann knows person:bo", "person:bo knows person:cy")["items"][0]["id"]
    delete(graph, "person:bo")
    WAYS[way](graph, console, fact)
    assert graph.edges() == {"person:ann knows person:bo"}
    assert graph.walk("Robert", "^knows") == {"person:ann"}
    assert graph.add("person:bo likes food:tea")["items"][0]["outcome"] == "created"


def test_the_node_goes_again_when_the_restore_is_undone_or_it_is_deleted_again(graph):
    fact = graph.add("person:ann knows person:bo")["items"][0]["id"]
    delete(graph, "person:bo")
    graph.undo(graph.post(f"facts/{fact}/restore"))
    assert graph.nodes() == {"person:ann"}
    graph.post(f"facts/{fact}/restore")
    again = delete(graph, "person:bo")
    assert graph.nodes() == {"person:ann"}
    assert graph.add("person:bo likes food:tea")["items"][0]["outcome"] == "suppressed"
    graph.undo(again)
    assert graph.edges() == {"person:ann knows person:bo"}


def test_an_edge_of_a_merged_entity_brings_back_the_survivor(graph):
    graph.declare("org:acme")
    fact = graph.add("person:ann works_at org:mine", scope=C1)["items"][0]["id"]
    graph.merge("org:acme", "org:mine")
    delete(graph, "org:acme")
    graph.post(f"facts/{fact}/restore")
    assert graph.edges() == {"person:ann works_at org:acme"}


def test_another_customers_namesake_stays_out(graph, walker):
    mine, _theirs = (graph.add("person:mother likes food:tea", scope=each) for each in (C1, C2))
    delete(graph, "person:mother")
    graph.post(f"facts/{mine['items'][0]['id']}/restore")
    assert [walker.send("GET", "entities/person:mother", scope=each).status_code for each in (C1, C2)] == [
        200,
        404,
    ]
