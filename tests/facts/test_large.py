"""Large areas are shortlisted, and very large ones go through HNSW."""

import pytest
from django.db import connection

from facts import tasks
from facts.search import candidates, nearest
from tests.client import work

C1 = {"customer": "c-1"}
DELIVERIES = [f"Delivery {number} was left at the door" for number in range(12)]
CLONE = """
    WITH ids AS (
        SELECT nextval('facts_fact_id_seq') AS fact, nextval('facts_write_id_seq') AS write FROM generate_series(1, %(n)s)
    ), facts AS (
        INSERT INTO facts_fact ({fact}, id, wording_id) SELECT {fact}, fact, write FROM facts_fact, ids WHERE id = %(id)s
    ), writes AS (
        INSERT INTO facts_write ({write}, id, fact_id) SELECT {write}, write, fact FROM facts_write, ids WHERE fact_id = %(id)s
    ), size AS (
        UPDATE spaces_scope SET size = size + %(n)s WHERE id = (SELECT scope_id FROM facts_fact WHERE id = %(id)s)
    )
    INSERT INTO facts_passage ({passage}, fact_id, wording_id)
    SELECT {passage}, fact, write FROM facts_passage, ids WHERE fact_id = %(id)s
"""


def clone(fact, times):
    """Copies of a fact, made in SQL because embedding them would take a minute."""
    with connection.cursor() as cursor:
        columns = {
            name: ", ".join(
                column.name
                for column in connection.introspection.get_table_description(cursor, f"facts_{name}")
                if column.name not in ("id", "fact_id", "wording_id", "recurrence")
            )
            for name in ("fact", "write", "passage")
        }
        cursor.execute(CLONE.format(**columns), {"id": fact["id"], "n": times})
        cursor.execute("ANALYZE")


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

    monkeypatch.setattr(candidates, "SCORE_ALL_UP_TO", 5)
    monkeypatch.setattr(nearest, "EXACT_UP_TO", 5)
    tasks.upkeep()
    work()
    assert list(nearest.existing_indexes().values()) == [True]
    assert [api.recall(query, scope=scope, preset="similar") for query, scope in queries] == exact
    assert api.contents(q="117")[0] == "Ticket 117 is about a late delivery"

    api.call("DELETE", "", confirm="support")
    tasks.upkeep()
    assert nearest.existing_indexes() == {}
