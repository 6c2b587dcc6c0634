"""Changing a space's embedding model. The stand-in endpoint's vectors have another dimension."""

import time

import pytest

from facts import tasks
from facts.actions import reembedding
from facts.models import Passage
from spaces.limits import REQUESTS_AT_WORK
from spaces.models import Job
from tests.client import Api, work
from tests.conftest import at_once
from tests.stand_in import DIMENSIONS

REMOTE = "openai:stand-in"


def found(api, numbers):
    return all(
        f"Order {number} shipped" in api.recall(f"Order {number} shipped", preset="similar")
        for number in numbers
    )


@pytest.mark.django_db(transaction=True)
def test_every_fact_is_found_during_and_after_a_change_of_dimension(api, endpoint, monkeypatch):
    monkeypatch.setattr(reembedding, "BATCH", 5)
    monkeypatch.setattr(reembedding, "FEW", 2)
    api.write_all([f"Order {number} shipped" for number in range(40)])
    job = api.configure(embedding_model=REMOTE)["job"]

    def write_and_read():
        other = Api(api.key)
        for number in range(40, 60):
            other.write(f"Order {number} shipped")
            assert found(other, [number, number - 40])

    at_once(work, write_and_read)
    assert (api.get(f"/jobs/{job}")["status"], api.get("")["indexed_model"]) == ("done", REMOTE)
    assert found(api, range(60))
    assert list(Passage.objects.values_list("model", flat=True)) == [REMOTE] * 60


def test_an_interrupted_change_resumes_where_it_stopped(api, endpoint, monkeypatch, later):
    monkeypatch.setattr(reembedding, "BATCH", 25)
    api.write_all([f"Order {number} shipped" for number in range(50)])
    job = api.configure(embedding_model=REMOTE)["job"]
    with monkeypatch.context() as patch:
        patch.setattr(Job, "report", lambda *progress: setattr(endpoint, "down", True))
        work()
    assert api.get(f"/jobs/{job}")["status"] == "failed"
    assert found(api, [0, 49])

    endpoint.down = False
    endpoint.requests.clear()
    later(minutes=1)
    tasks.upkeep()
    work()
    assert api.get("")["indexed_model"] == REMOTE
    assert sum(len(request["input"]) for request in endpoint.requests) == 25


def test_a_write_outlives_an_endpoint_that_is_down(api, endpoint):
    api.configure(embedding_model=REMOTE)
    work()
    endpoint.down = True
    api.write("Lives in Ulsan")
    assert "503" in api.post("recall", {"query": "Ulsan"}, status=503)["detail"]
    endpoint.down = False
    assert api.recall("Ulsan") == ["Lives in Ulsan"]
    tasks.upkeep()
    work()
    assert api.recall("울산에 산다") == ["Lives in Ulsan"]


def test_undoing_a_replacement_works_under_a_later_model(api, endpoint):
    replaced = api.replace(api.write("Drives a van"), "Keeps bees")
    api.configure(embedding_model=REMOTE)
    work()
    api.undo(replaced)
    assert api.recall("van") == ["Drives a van"]


@pytest.mark.parametrize(
    ("model", "cause"), [("gpt", "choose from"), ("openai:x", "MEMORY_ADMIN_EMBEDDING_URL")]
)
def test_a_model_that_cannot_be_used_is_refused(api, model, cause):
    assert cause in api.configure(embedding_model=model, status=422)["detail"]


@pytest.fixture
def remote(api, endpoint):
    api.configure(embedding_model=REMOTE)
    work()
    return endpoint


@pytest.mark.parametrize("short_answers", [1, 2])
@pytest.mark.parametrize("before", [[], ["Keeps bees"]])
def test_a_vector_of_another_size_is_never_stored(api, remote, short_answers, before):
    for each in before:
        api.write(each)
    remote.short_answers = short_answers if before else 1
    api.write("Lives in Ulsan")
    tasks.upkeep()
    work()
    remote.short_answers = 1
    assert api.recall("울산에 산다")[0] == "Lives in Ulsan"
    assert {len(each.vector) for each in Passage.objects.all()} == {DIMENSIONS}


def test_a_text_that_is_always_refused_is_set_aside_and_holds_up_no_other(api, remote, console, later):
    remote.refuses = "zither"
    _first, refused, _last = api.write_all(["Keeps bees", "Plays the zither", "Lives in Ulsan"])
    tasks.upkeep()
    work()
    assert api.recall("울산에 산다")[0] == "Lives in Ulsan"
    assert f"refuses fact {refused['id']}" in console.get("/").text
    remote.refuses = None
    later(days=2)
    tasks.upkeep()
    work()
    assert not Passage.objects.filter(vector=None).exists()


def test_a_refused_text_does_not_stop_a_change_of_model(api, endpoint):
    api.write_all(["Keeps bees", "Plays the zither"])
    endpoint.refuses = "zither"
    api.configure(embedding_model=REMOTE)
    work()
    assert (api.get("")["indexed_model"], api.recall("bees")[0]) == (REMOTE, "Keeps bees")


def test_queries_and_passages_get_their_prefixes(api, remote, monkeypatch):
    monkeypatch.setenv("MEMORY_ADMIN_EMBEDDING_QUERY_PREFIX", "query: ")
    monkeypatch.setenv("MEMORY_ADMIN_EMBEDDING_PASSAGE_PREFIX", "passage: ")
    api.write("Keeps bees")
    api.recall("bees")
    assert {"passage: Keeps bees", "query: bees"} <= {
        text for each in remote.requests for text in each["input"]
    }


@pytest.mark.django_db(transaction=True)
def test_requests_that_wait_for_an_endpoint_leave_room_for_others(api, remote):
    api.post("/spaces", {"slug": "local"})
    remote.requests.clear()
    remote.hang, waiting = True, REQUESTS_AT_WORK + 2

    def meanwhile():
        while len(remote.requests) < waiting:
            time.sleep(0.01)
        answer = Api(api.key).post("/spaces/local/recall", {"query": "bees"})
        remote.closing.set()
        return answer["items"]

    def hanging():
        return Api(api.key).post("recall", {"query": "bees"}, status=503)["detail"]

    found, *causes = at_once(meanwhile, *[hanging] * waiting)
    assert found == []
    assert all("could not be reached" in cause for cause in causes)
