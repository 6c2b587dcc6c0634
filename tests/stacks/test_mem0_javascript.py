"""Replays the requests that npm's `mem0ai` 3.3.1 made to this server. MEMORY_ID is the memory last added."""

import json
from pathlib import Path

from tests.stacks.test_mem0_access import call

RECORDED = Path(__file__).with_name("mem0_javascript.jsonl")


def test_every_call_of_the_javascript_client_works(api):
    answers, memory = {}, ""
    for line in RECORDED.read_text().splitlines():
        sent = json.loads(line.replace("MEMORY_ID", memory))
        response = call(api.key, sent["method"], sent["path"], sent["body"])
        assert response.status_code == 200, (sent["call"], response.text)
        answers[sent["call"]] = response.json()
        if sent["call"].startswith("add"):
            memory = response.json()["results"][0]["id"]
    for name in ("search", "search with options", "getAll"):
        assert [each["memory"] for each in answers[name]["results"]] == ["I'm allergic to peanuts."]
    assert (answers["get"]["memory"], answers["get"]["expiration_date"]) == (
        "Allergic to pecans",
        "2091-01-01",
    )
    assert [step["event"] for step in answers["history"]] == ["ADD", "UPDATE", "UPDATE", "DELETE"]
    assert (answers["users"]["count"], [each["name"] for each in answers["users"]["results"]]) == (2, ["u"])
    assert api.contents() == []
