import unicodedata

import pytest

from spaces import limits
from tests.client import Api
from tests.conftest import at_once

C1 = {"customer": "c-1"}


def test_a_fact_comes_back_with_every_field(api):
    given = {
        "summary": "Contact",
        "scope": C1,
        "kind": "preference",
        "importance": 0.8,
        "metadata": {"ticket": 5, "tags": ["a"]},
        "key": "channel",
        "run": "+82 10-0000-1234",
        "observed_at": "2026-03-05T09:00:00Z",
    }
    written = api.write("Prefers e-mail", **given)
    fact = api.fact(written)
    assert given.items() <= fact.items()
    assert (fact["state"], fact["times_written"], fact["times_reused"]) == ("live", 1, 0)
    assert written["outcome"] == "created"


def test_the_summary_defaults_to_the_start_of_the_content(api):
    assert api.write("First line\nSecond line")["summary"] == "First line"
    assert api.write("word " * 100)["summary"].endswith("word…")


def test_a_restatement_folds_and_keeps_the_higher_importance_and_later_expiry(api):
    first = api.write("Prefers e-mail", importance=0.9, ttl_seconds=60)
    second = api.write("Prefers e-mail", importance=0.2, ttl_seconds=600)
    third = api.write("Prefers e-mail", ttl_seconds=5)
    assert (third["id"], third["outcome"], third["times_written"]) == (first["id"], "folded", 3)
    assert third["importance"] == 0.9
    assert first["expires_at"] < second["expires_at"] == third["expires_at"]
    assert third["observed_at"] > first["observed_at"]


@pytest.mark.django_db(transaction=True)
def test_ten_writes_at_once_are_one_fact_written_ten_times(api):
    at_once(*[lambda: Api(api.key).write("Prefers e-mail", scope=C1)] * 10)
    assert [fact["times_written"] for fact in api.all("facts")] == [10]


@pytest.mark.django_db(transaction=True)
def test_batches_that_cross_the_same_scopes_in_opposite_orders_both_finish(api):
    facts = [{"content": "Prefers e-mail", "scope": {"customer": f"c-{number}"}} for number in range(30)]
    at_once(
        *[
            lambda each=each: Api(api.key).post("facts/batch", {"facts": each})
            for each in [facts, facts[::-1]] * 2
        ]
    )
    assert [fact["times_written"] for fact in api.all("facts")] == [4] * 30


def test_a_fact_with_no_ttl_does_not_start_to_expire(api):
    api.write("Prefers e-mail")
    assert api.write("Prefers e-mail", ttl_seconds=60)["expires_at"] is None


def test_the_same_hangul_in_nfc_and_nfd_is_one_fact(api):
    api.write("문자 알림을 원해요", scope={"customer": "민지"})
    content, customer = (unicodedata.normalize("NFD", text) for text in ("문자 알림을 원해요", "민지"))
    assert api.write(content, scope={"customer": customer})["outcome"] == "folded"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"metadata": {"order": 1}}, {"metadata": {"order": 2}}),
        ({"key": "first_order"}, {"key": "second_order"}),
        ({"scope": C1}, {"scope": {"customer": "c-2"}}),
        ({"scope": C1}, {"scope": C1 | {"agent": "billing"}}),
        (
            {"kind": "event", "observed_at": "2026-03-05T23:00+09:00"},
            {"kind": "event", "observed_at": "2026-03-06T01:00+09:00"},
        ),
    ],
)
def test_the_same_words_on_another_occasion_are_another_fact(api, first, second):
    api.write("Refund approved", **first)
    assert api.write("Refund approved", **second)["outcome"] == "created"


def test_a_restatement_of_an_expired_fact_is_a_new_fact(api, later):
    api.write("Holds a coupon", ttl_seconds=5)
    later(seconds=6)
    assert api.write("Holds a coupon")["outcome"] == "created"


@pytest.mark.parametrize("scope", [{}, {"agent": "helper"}])
def test_an_agent_that_forgets_the_scope_is_refused(agent, api, scope):
    refusal = agent.post("facts", {"content": "Allergic to peanuts", "scope": scope}, status=403)
    assert "shared" in refusal["detail"]
    assert api.contents() == []


def test_an_agent_writes_shared_facts_once_allowed(agent, api):
    (access,) = api.all("access")
    api.call("PUT", f"access/{access['actor_id']}", {"shared_writes": True})
    assert agent.write("Opens at nine")["scope"] == {}


def test_a_batch_is_written_in_order_and_folds_within_itself(api):
    items = api.write_all(["Likes tea", "Has a dog", "Likes tea"])
    assert [item["outcome"] for item in items] == ["created", "created", "folded"]
    assert api.contents() == ["Likes tea", "Has a dog"]


def test_a_batch_with_one_bad_fact_writes_nothing(api):
    refusal = api.post(
        "facts/batch", {"facts": [{"content": "Fine"}, {"content": "Bad", "importance": 2}]}, 422
    )
    assert refusal["detail"].startswith("facts.1.importance")
    assert api.contents() == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"content": " "}, "content: must not be blank"),
        ({"content": "a" * (limits.CONTENT_CHARACTERS + 1)}, "100000 characters"),
        ({"content": "a\x00b"}, "U+0000"),
        ({"scop": C1}, "scop"),
        ({"scope": {"customer": 17}}, "scope.customer"),
        ({"scope": {"customer": ""}}, "blank"),
        ({"scope": {str(number): "x" for number in range(9)}}, "at most 8"),
        ({"metadata": {"a": "x" * 9000}}, "8192 bytes"),
        ({"metadata": {"a": [[[[[1]]]]]}}, "nested"),
        ({"kind": "rumour"}, "'preference'"),
        ({"ttl_seconds": 0}, "ttl_seconds"),
        ({"observed_at": "0001-01-01T00:00:00+09:00"}, "1900"),
    ],
)
def test_bad_input_is_refused_with_its_cause(api, fields, cause):
    assert cause in api.post("facts", {"content": "Fine"} | fields, status=422)["detail"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"content": ', 400, "EOF"),
        (b'{"content": "\\ud800"}', 400, "line 1"),
        (b"[" * 100_000, 400, "recursion"),
        (b" " * (limits.REQUEST_BYTES + 1), 413, "16 MB"),
    ],
    ids=["cut off", "lone surrogate", "deep", "huge"],
)
def test_an_unreadable_body_is_refused_with_its_cause(api, body, status, cause):
    response = api.client.post("/api/v1/spaces/support/facts", body, "application/json")
    assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.content


def test_a_batch_past_the_limit_is_refused(api):
    facts = [{"content": "x"}] * (limits.BATCH_FACTS + 1)
    assert "1000" in api.post("facts/batch", {"facts": facts}, status=422)["detail"]
