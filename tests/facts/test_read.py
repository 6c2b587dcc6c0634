import pytest

from facts.schemas import RecalledFact
from spaces.actions.keys import create_key
from spaces.api.base import Items
from tests.client import Api

C1 = {"customer": "c-1"}


def test_scopes_match_exactly_and_never_by_pattern(agent, api):
    users = ["min_ji", "min-ji", "min_ji2", "min%"]
    for user in users:
        agent.write(f"The nickname is {user}", scope={"user": user})
    for user in users:
        assert agent.recall("nickname", scope={"user": user}) == [f"The nickname is {user}"]
        assert api.contents(scope={"user": user}) == [f"The nickname is {user}"]


def test_metadata_never_changes_a_scope(agent):
    agent.write("Prefers e-mail", scope={"user": "c-100"}, metadata={"user": "c-200"})
    assert agent.recall("e-mail", scope={"user": "c-200"}) == []
    assert agent.recall("e-mail", scope={"user": "c-100"}) == ["Prefers e-mail"]


@pytest.fixture
def nested(api):
    api.write("shared")
    api.write("customer", scope=C1)
    api.write("billing", scope=C1 | {"agent": "billing"})
    api.write("other", scope={"customer": "c-2", "agent": "billing"})


@pytest.mark.usefixtures("nested")
@pytest.mark.parametrize(
    ("scope", "read", "filtered"),
    [
        ({}, {"shared"}, {"shared", "customer", "billing", "other"}),
        (C1, {"shared", "customer"}, {"customer", "billing"}),
        (C1 | {"agent": "billing"}, {"shared", "customer", "billing"}, {"billing"}),
        ({"agent": "billing"}, {"shared"}, {"billing", "other"}),
    ],
)
def test_a_read_sees_subsets_and_a_staff_filter_supersets(api, agent, scope, read, filtered):
    assert (
        set(agent.recall(scope=scope))
        == set(api.recall(scope=scope))
        == set(agent.contents(scope=scope))
        == read
    )
    assert set(api.contents(scope=scope)) == filtered


@pytest.mark.usefixtures("nested")
def test_a_pinned_key_stays_inside_its_scope(api, space):
    pinned = Api(create_key(None, "kiosk", "agent", [space], pinned=C1)[1])
    shared, _customer, _billing, other = api.all("facts")
    assert set(pinned.recall()) == {"shared", "customer"}
    assert pinned.write("Likes tea")["scope"] == C1
    pinned.post("recall", {"scope": {"customer": "c-2"}}, status=403)
    pinned.exclude(other, status=404)
    pinned.exclude(shared, status=403)


def test_an_agent_reaches_a_fact_only_within_the_scope_that_it_names(agent):
    fact = agent.write("Prefers e-mail", scope=C1)
    agent.exclude(fact, status=404)
    agent.exclude(fact, scope={"customer": "c-2"}, status=404)
    assert agent.exclude(fact, scope=C1)["state"] == "excluded"
    agent.get("facts", scope=C1, state="excluded", status=403)


def test_an_expired_fact_is_gone_with_no_worker_running(agent, api, later):
    fact = agent.write("Holds a coupon", scope=C1, ttl_seconds=2)
    assert agent.recall("coupon", scope=C1) == ["Holds a coupon"]
    later(seconds=3)
    assert agent.recall("coupon", scope=C1) == agent.recall(scope=C1) == api.contents() == []
    assert api.fact(fact)["state"] == "expired"
    assert api.contents(state="expired") == ["Holds a coupon"]


def test_1250_facts_for_one_customer_page_and_expire_in_full(api):
    for start in (0, 625):
        api.write_all([f"Order {number}" for number in range(start, start + 625)], scope=C1)
    assert len(set(api.contents(scope=C1))) == 1250
    assert api.post("expire", {"scope": C1})["count"] == 1250
    assert api.contents() == []


def test_paging_skips_nothing_while_facts_change(api):
    facts = api.write_all(["Likes tea", "Has a dog", "Plays chess", "Drives a van"])
    first = api.get("facts", limit=2)
    api.exclude(facts[0])
    api.write("Drives a van")
    second = api.get("facts", limit=2, cursor=first["next"])
    assert [fact["content"] for fact in second["items"]] == ["Plays chess", "Drives a van"]
    assert second["next"] is None


@pytest.mark.parametrize("query", [{"cursor": "x"}, {"limit": 201}, {"scope": "{bad"}, {"state": "gone"}])
def test_a_bad_list_parameter_is_named(api, query):
    assert next(iter(query)) in api.get("facts", status=422, **query)["detail"]


def test_a_korean_word_is_found_under_its_particle(api):
    api.write_all(
        ["배송이 늦어서 환불을 요청함", "환경 보호에 관심이 많음", "교환을 원함", "배송은 문 앞으로"]
    )
    assert api.recall("환불")[0] == "배송이 늦어서 환불을 요청함"


def test_a_number_finds_its_order_first(api):
    api.write_all([f"Order {number} was refunded" for number in (4412, 4413, 4414, 44130)])
    assert api.recall("4413")[0] == api.contents(q="4413")[0] == "Order 4413 was refunded"


def test_meaning_is_found_across_languages_and_the_unrelated_is_left_out(api):
    api.write_all(["울산에 살고 있음", "Order 4412 was refunded"])
    assert api.recall("Where do they live?")[0] == "울산에 살고 있음"
    assert api.recall("양자역학의 불확정성 원리") == []


def test_long_content_is_searchable_to_its_last_line(api):
    long = "The warehouse ships parcels on weekdays.\n" * 400 + "The gate code is kept by the beekeeper."
    api.write_all([long, "Has a dog"])
    assert api.recall("beekeeper")[0] == api.recall("양봉업자가 가진 출입문 비밀번호")[0] == long


def test_only_an_agents_recall_counts_as_reuse(api, agent):
    fact = agent.write("Prefers e-mail", scope=C1)
    api.recall("e-mail", scope=C1)
    api.contents(q="e-mail")
    agent.recall("e-mail", scope=C1)
    assert (api.fact(fact)["times_written"], api.fact(fact)["times_reused"]) == (1, 1)


def test_the_next_recall_sees_each_change_to_a_scope(agent, api, later):
    def best():
        return agent.recall("tea", scope=C1, limit=1)

    agent.write("Likes green tea with honey", scope=C1)
    assert best() == ["Likes green tea with honey"]
    fact = agent.write("Tea", scope=C1, ttl_seconds=60)
    assert best() == ["Tea"]
    excluded = api.exclude(fact)
    assert best() == ["Likes green tea with honey"]
    api.undo(excluded)
    assert best() == ["Tea"]
    replaced = api.replace(fact, "Rows on Sundays")
    assert best() == ["Likes green tea with honey"]
    api.undo(replaced)
    assert best() == ["Tea"]
    later(seconds=61)
    assert best() == ["Likes green tea with honey"]


def test_a_recall_answers_in_its_documented_shape(agent):
    agent.write("Prefers e-mail", scope=C1, metadata={"order": 1}, ttl_seconds=60)
    answer = agent.post("recall", {"query": "e-mail", "scope": C1})
    assert answer["items"]
    assert answer == Items[RecalledFact].model_validate(answer).model_dump(mode="json")
