"""A request to be forgotten that arrives through mem0's `add`."""

import pytest

from tests.client import tables_holding
from tests.stacks.test_mem0_access import call

FORGET, EVERYTHING = "Please forget that I have diabetes.", "Please delete everything you know about me."


@pytest.fixture(autouse=True)
def _known(api):
    for customer in ("c-1", "c-2"):
        for content in ("I have diabetes.", "I play the cello."):
            api.write(content, scope={"customer": customer, "app": "chat"})


def add(agent, *said, **ids):
    body = {"messages": [{"role": "user", "content": text} for text in said]} | (ids or {"user_id": "c-1"})
    assert call(agent.key, "POST", "/v3/memories/add/", body).status_code == 200


def memories(api, customer="c-1"):
    return sorted(each["content"] for each in api.all(f"/customers/{customer}/memories"))


def requests(api):
    return api.all("review", reason="forget")


def test_it_excludes_what_it_names_and_an_admin_can_erase_that(agent, api, console):
    add(agent, FORGET)
    assert (memories(api), len(memories(api, "c-2"))) == (["I play the cello."], 2)
    assert "keeps no transcript" in console.get("/spaces/support/review").text
    assert api.post(f"review/{requests(api)[0]['id']}/erase")["facts"] == 1


def test_forgetting_everything_offers_to_erase_the_customer(agent, api):
    api.write("Keeps bees", scope={"customer": "c-1"})
    add(agent, EVERYTHING)
    assert memories(api) == []
    api.post(f"review/{requests(api)[0]['id']}/erase")
    assert tables_holding("bees") == set()


def test_a_chat_that_is_sent_again_asks_once(agent, api):
    add(agent, FORGET)
    add(agent, FORGET)
    (request,) = requests(api)
    api.undo(request["detail"])
    add(agent, FORGET, "Thanks, bye.")
    assert "I have diabetes." in memories(api)


def test_the_same_words_on_a_later_day_are_a_new_request(agent, api):
    add(agent, EVERYTHING)
    api.write("Keeps bees", scope={"customer": "c-1"})
    add(agent, EVERYTHING)
    assert memories(api) == []


def test_it_is_heeded_while_their_memory_is_off(agent, api):
    api.call("PATCH", "/customers/c-1", {"memory_enabled": False})
    add(agent, "I keep bees.", FORGET)
    assert (len(requests(api)), tables_holding("bees")) == (1, set())


def test_a_request_that_names_no_customer_reaches_none(agent, api, console):
    add(agent, EVERYTHING, app_id="chat")
    api.post(f"review/{requests(api)[0]['id']}/erase", status=422)
    assert (len(memories(api)), len(memories(api, "c-2"))) == (2, 2)


def test_off_the_record_withdraws_what_an_earlier_add_kept_of_the_chat(agent, api):
    add(agent, "I have asthma")
    add(agent, "I have asthma", "oh don't save that")
    assert memories(api) == ["I have diabetes.", "I play the cello."]
