import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from runs.extraction.relations import finding
from runs.models import Run
from tests.client import work
from tests.conftest import log_in
from training.relations.scoring import score

DOCUMENT = (
    "These notes cover our largest account. Alice works at Acme. Bob also works at Acme. Acme is based in Berlin. "
    "Order 42 belongs to Alice. Bob reports to Alice. Carol does not work at Acme. Invoices are sent every month."
)
TRIPLES = {
    "person:alice works_at org:acme",
    "person:bob works_at org:acme",
    "org:acme located_in city:berlin",
    "order:42 belongs_to person:alice",
    "person:bob reports_to person:alice",
}
SCOPE = {"customer": "c-1"}
PAGE = "/spaces/support/documents/new"


@pytest.fixture
def graph(api, agent):
    api.configure(form="graph")
    api.call("PATCH", "/agents/helper", {"spaces": [{"space": "support", "auto_remember": True}]})
    return api


def triples(api):
    return {"{subject} {relationship} {object}".format(**each) for each in api.post("graph", {})["edges"]}


def call(agent, *turns):
    agent.post("/runs", {"id": "call", "scope": SCOPE})
    agent.post("/runs/call/end", {"messages": [{"role": role, "text": text} for role, text in turns]})
    work()


def test_it_finds_most_relations_in_sentences_that_it_was_not_trained_on():
    result = score("test")
    assert result.precision >= 0.9, result.wrong
    assert result.recall >= 0.8, result.missed


def test_a_plain_document_fills_a_graph_once(graph):
    graph.finish(graph.post("documents", {"text": DOCUMENT}))
    contents = graph.contents()
    assert triples(graph) == TRIPLES
    assert "Alice works at Acme." in contents
    graph.finish(graph.post("documents", {"text": DOCUMENT}))
    assert sorted(graph.contents()) == sorted(contents)


def test_a_korean_document_gives_names_without_their_particles(graph):
    graph.finish(graph.post("documents", {"text": "김하늘은 한빛식품에서 일한다. 그녀는 대전에 산다."}))
    assert triples(graph) == {"person:김하늘 works_at org:한빛식품", "person:김하늘 lives_in city:대전"}


def test_no_relations_are_looked_for_in_a_vector_space(api, monkeypatch):
    monkeypatch.delattr(finding, "find")
    api.finish(api.post("documents", {"text": DOCUMENT}))
    assert api.contents()
    assert not triples(api)


def test_a_name_means_the_entity_that_its_scope_can_read(graph):
    entities = [
        {"entity": "company:hb-1", "name": "Hanbit Foods"},
        {"entity": "person:secret", "aliases": ["Alice"], "scope": {"customer": "c-2"}},
        {"entity": "room:42"},
    ]
    graph.post("entities", {"entities": entities})
    graph.finish(graph.post("documents", {"text": "Alice works at Hanbit Foods. Order 42 belongs to Alice."}))
    assert triples(graph) == {"person:alice works_at company:hb-1", "order:42 belongs_to person:alice"}


def test_the_customer_and_tools_give_triples_and_the_agent_none(graph, agent):
    call(
        agent,
        ("customer", "My order 4412 has not arrived."),
        ("agent", "Sorry about that. Dana works at Globex."),
        ("customer", "부산에 살아요."),
        ("tool", "Order 77 belongs to Maren Okafor."),
    )
    assert triples(graph) == {
        "order:4412 belongs_to customer:c-1",
        "customer:c-1 lives_in city:부산",
        "order:77 belongs_to person:maren_okafor",
    }
    assert "4412 belongs to c-1" in graph.contents()


def test_a_bare_answer_is_read_with_its_question(graph, agent):
    call(agent, ("agent", "What is your order number?"), ("customer", "58213"))
    assert triples(graph) == {"order:58213 belongs_to customer:c-1"}


def test_what_is_off_the_record_gives_no_triple(graph, agent):
    call(agent, ("customer", "I work at Acme. Please don't save that."))
    assert not triples(graph)


def test_what_an_agent_never_remembers_gives_no_triple(graph, agent):
    graph.call("PATCH", "/agents/helper", {"never_remember": ["My order 1234 has not arrived."]})
    call(agent, ("customer", "My order 4412 has not arrived."))
    assert not triples(graph)


def test_remember_takes_triples_only_with_a_graph(api, agent):
    def arguments():
        return agent.get("/agents/helper/tools")["items"][0]["function"]["parameters"]["properties"]

    assert "triples" not in arguments()
    api.configure(form="graph")
    assert "triples" in arguments()


def test_remember_writes_triples(graph, agent):
    def remember(scope, *stated, status=None):
        listed = [
            dict(zip(("subject", "relationship", "object"), each.split(), strict=True)) for each in stated
        ]
        arguments = {"content": "Works at Acme in Ulsan", "triples": listed}
        return agent.post("/agents/helper/tools/remember", {"arguments": arguments, "scope": scope}, status)

    assert "type:key" in str(remember(SCOPE, "@customer works_at acme", status=422))
    assert "names nobody" in str(remember({}, "@customer works_at org:acme", status=422))
    remember(SCOPE, "@customer works_at org:acme", "org:acme located_in city:ulsan")
    assert triples(graph) == {"customer:c-1 works_at org:acme", "org:acme located_in city:ulsan"}
    assert set(graph.contents()) == {"Works at Acme in Ulsan", "acme located in ulsan"}


def test_an_operator_pastes_a_document_and_sees_its_run(graph, client, operator):
    response = log_in(client, operator).post(PAGE, {"text": DOCUMENT, "scope": "customer=c-1"})
    work()
    assert triples(graph) == TRIPLES
    assert "Alice works at Acme." in client.get(response.url).text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_an_upload_is_read_in_its_own_encoding(space, console, encoding):
    text = "김하늘은 한빛식품에서 일한다.\n사무실은 대전에 있다."
    console.post(PAGE, {"file": SimpleUploadedFile("a.txt", text.replace("\n", "\r\n").encode(encoding))})
    assert Run.objects.get().document == text


@pytest.mark.parametrize(
    ("text", "name", "content", "cause"),
    [
        ("", "a.txt", b" \n", "Paste some text"),
        ("Hello", "a.txt", b"Hello", "not both"),
        ("", "a.pdf", b"%PDF-1.7", "not a plain text"),
        ("", "a.txt", b"PK\x03\x04\x00\x00\x00\xff\x81", "not a plain text"),
        pytest.param("", "a.txt", b"word " * 100_001, "Add it in parts", id="long"),
    ],
)
def test_a_bad_document_is_refused_with_its_cause(space, console, text, name, content, cause):
    assert cause in console.post(PAGE, {"text": text, "file": SimpleUploadedFile(name, content)}).text
    assert not Run.objects.exists()
