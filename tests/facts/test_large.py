"""Large areas are shortlisted, and very large ones go through HNSW."""

import pytest

from facts import tasks
from facts.models import Passage
from facts.search import hnsw, nearest, shortlist
from tests.bulk import clone
from tests.client import work

C1 = {"customer": "c-1"}
DELIVERIES = [f"Delivery {number} was left at the door" for number in range(12)]


def test_12_facts_among_20000_for_others_give_the_full_10(api):
    clone(api.write("The delivery was late", scope={"customer": "c-2"}), 20_000)
    api.write_all(DELIVERIES, scope=C1)
    found = api.recall("The delivery was late", scope=C1, limit=10)
    assert len(set(found) & set(DELIVERIES)) == 10


@pytest.mark.django_db(transaction=True)
def test_a_large_space_gets_an_index_and_finds_the_same_facts(api, monkeypatch):
    api.write_all(
        [f"Ticket {number} is about a late delivery" for number in range(300)], scope={"customer": "c-2"}
    )
    api.write_all([*DELIVERIES, "Keeps bees on the roof"], scope=C1)
    queries = [("late delivery", C1), ("양봉", C1), ("117", {"customer": "c-2"})]
    exact = [api.recall(query, scope=scope, preset="similar") for query, scope in queries]

    for limit in ("SCORE_ALL_UP_TO", "CACHED_UP_TO"):
        monkeypatch.setattr(shortlist, limit, 5)
    for module in (nearest, hnsw):
        monkeypatch.setattr(module, "EXACT_UP_TO", 5)
    tasks.upkeep()
    work()
    assert list(hnsw.existing_indexes().values()) == [True]
    assert [api.recall(query, scope=scope, preset="similar") for query, scope in queries] == exact
    assert api.contents(q="117")[0] == "Ticket 117 is about a late delivery"

    api.write("Sails a dinghy", scope={"customer": "c-2"})
    for waiting in (1, 0):
        assert Passage.objects.filter(fresh=True).count() == waiting
        assert api.recall("boats", scope={"customer": "c-2"}, preset="similar")[0] == "Sails a dinghy"
        tasks.upkeep()
        work()

    api.call("DELETE", "", confirm="support")
    tasks.upkeep()
    assert hnsw.existing_indexes() == {}
