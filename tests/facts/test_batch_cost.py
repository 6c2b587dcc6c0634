"""Each write of a batch is compared with a bounded number of facts, however alike they are."""

from datetime import date, timedelta

import pytest

from facts.actions import reconciling
from facts.candidates import NEAREST

BATCHES = {
    "one key": lambda number: {"content": f"Balance is {number}", "key": "balance"},
    "two texts for one key": lambda number: {"content": f"Balance is {number % 2}", "key": "balance"},
    "metadata": lambda number: {
        "content": "Paid",
        "metadata": {"shop": 1, "order": [number], f"n{number}": 1},
    },
    "keys": lambda number: {"content": "Paid", "key": f"order {number}"},
    "days": lambda number: {
        "content": "Paid",
        "kind": "event",
        "observed_at": str(date(2020, 1, 1) + timedelta(number)),
    },
}
COUNT = 120


@pytest.mark.parametrize("supersede", [False, True])
@pytest.mark.parametrize("shape", BATCHES)
def test_comparisons_grow_in_step_with_the_batch(api, monkeypatch, shape, supersede):
    compared, judge = [], reconciling.judge
    monkeypatch.setattr(reconciling, "judge", lambda *pair: compared.append(pair) or judge(*pair))
    api.configure(supersede_on_conflict=supersede)
    api.post("facts/batch", {"facts": [BATCHES[shape](number) for number in range(COUNT)]})
    assert 0 < len(compared) <= 2 * NEAREST * COUNT


def test_a_restatement_finds_its_fact_among_many_with_the_same_words(api):
    facts = [{"content": "Paid", "metadata": {"order": {"id": number}}} for number in range(30)]
    first = api.post("facts/batch", {"facts": facts})["items"]
    again = api.write("Paid", metadata={"order": {"id": 20.0}, "by": "card"})
    assert (again["outcome"], again["id"]) == ("folded", first[20]["id"])


def test_superseding_retires_every_fact_with_the_key(api):
    api.write_all([f"Balance is {number}" for number in range(30)], key="balance")
    api.configure(supersede_on_conflict=True)
    api.write("Has closed the account", key="balance")
    assert api.contents() == ["Has closed the account"]
