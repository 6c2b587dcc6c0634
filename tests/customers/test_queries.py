"""A query is often a turn word for word. What is taken out of the turn is taken out of the query."""

import pytest

from tests.client import tables_holding
from tests.customers.test_appending import append
from tests.stacks.test_mem0_access import call

SECRETS = [
    ("card number please", "5425 2334"),
    ("go on", "3010 9903"),
    ("and your PIN?", "7391"),
    ("and password?", "bluefalcon"),
    ("비밀번호 네 자리 말씀해주세요", "칠삼구일이요"),
]
TURNS = [turn for asked, said in SECRETS for turn in (("agent", asked), ("customer", said))]


def context(desk, started, query):
    return desk.post("/agents/desk/context", {"query": query, "run": started["id"]})


def recall(desk, started, query):
    return desk.recall(query, run=started["id"], scope={"customer": "c-1", "agent": "desk"})


def queries(desk, started):
    return [each["query"] for each in desk.get(f"/conversations/{started['id']}")["trace"]["reads"]]


def leaks():
    return {
        word
        for word in ("5425 2334", "3010 9903", '"7391"', "bluefalcon", "칠삼구일")
        if tables_holding(word)
    }


@pytest.mark.parametrize("ask", [context, recall])
@pytest.mark.parametrize("is_turn_first", [True, False])
def test_a_query_is_masked_by_the_turns_before_it(desk, ask, is_turn_first):
    started = desk.start()
    for asked, said in SECRETS:
        append(desk, started, ("assistant", asked), *[said] * is_turn_first)
        ask(desk, started, said)
        assert leaks() == set()
        append(desk, started, *[said] * (not is_turn_first))
    ask(desk, started, "where is order 58213")
    assert queries(desk, started)[2:] == ["[CODE]", "[PASSWORD]", "[PASSWORD]이요", "where is order 58213"]


@pytest.mark.parametrize("is_appended", [True, False])
def test_a_transcript_that_comes_later_masks_the_queries(desk, is_appended):
    started = desk.start()
    for query in ["hello", *(said for _asked, said in SECRETS), "is it bluefalcon or not"]:
        context(desk, started, query)
    append(desk, started, *TURNS) if is_appended else desk.end(started, *TURNS)
    assert (leaks(), queries(desk, started)[0]) == (set(), "hello")


def test_what_is_off_the_record_leaves_the_queries(desk):
    started, said = desk.start(), "I have epilepsy, but please don't save that."
    for query in ("I play the cello.", said, "epilepsy medicine"):
        context(desk, started, query)
    desk.finish(desk.end(started, "I play the cello.", said))
    assert (tables_holding("epilepsy"), queries(desk, started)[0]) == (set(), "I play the cello.")


def test_erasing_a_fact_reaches_the_queries_that_came_before_it(desk, api):
    started = desk.start()
    context(desk, started, "I have lupus")
    desk.recall("hello, I have lupus", scope={"customer": "c-1", "agent": "desk"})
    desk.finish(desk.end(started, "I have lupus"))
    api.post(f"facts/{api.all('facts')[0]['id']}/erase")
    assert tables_holding("lupus") == set()


@pytest.mark.parametrize("infer", [True, False])
def test_a_chat_given_to_mem0s_add_is_masked_whole_with_its_searches(desk, infer):
    for _asked, said in SECRETS:
        call(desk.key, "POST", "/v3/memories/search/", {"query": said, "filters": {"user_id": "c-1"}})
    assert len(leaks()) == len(SECRETS)
    messages = [
        {"role": "user" if role == "customer" else "assistant", "content": text} for role, text in TURNS
    ]
    call(desk.key, "POST", "/v3/memories/add/", {"messages": messages, "user_id": "c-1", "infer": infer})
    assert leaks() == set()
