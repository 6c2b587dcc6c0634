from pathlib import Path

from facts.requests_to_forget import meant_by


def test_most_requests_find_their_fact_and_few_find_another():
    found, wrong = [], []
    for block in Path(__file__).with_name("forget_requests.txt").read_text().split("\n", 1)[1].split("\n\n"):
        rows = [line.split(" | ") for line in block.splitlines()]
        facts = [fact for fact, *_requests in rows if fact != "-"]
        for fact, *requests in rows:
            for request in requests:
                meant = {facts[place] for place in meant_by(request, facts)}
                found += [request] * (fact in meant)
                wrong += [(request, other) for other in meant - {fact}]
    assert len(found) >= 46, found
    assert len(wrong) <= 3, wrong
