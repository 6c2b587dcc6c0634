"""Plans end, conversations fade, and issues and promises stay until they are closed."""

from datetime import timedelta

import pytest
from django.utils import timezone

from facts import tasks
from facts.models import Fact
from tests.conftest import log_in

SCOPE = {"customer": "c-1", "agent": "desk"}
PROMISED = ("My order has not arrived.", ("agent", "Sorry. I'll call you tomorrow."))


def ago(days):
    return (timezone.now() - timedelta(days=days)).isoformat()


def only(api):
    (fact,) = api.all("facts")
    return fact


@pytest.mark.parametrize(
    ("said", "word"), [("I will be away tomorrow.", "away"), ("내일은 집에 없어요.", "집에")]
)
def test_a_plan_leaves_the_briefing_a_week_after_its_day_and_stays_recallable(desk, api, later, said, word):
    desk.talk(said)
    later(days=7)
    assert word in desk.briefing()
    later(days=3)
    assert desk.briefing() == desk.post("/agents/desk/context", {"scope": SCOPE})["text"] == ""
    assert "(ended 20" in desk.post("/agents/desk/context", {"scope": SCOPE, "query": said})["text"]
    assert only(api)["state"] == "live"


@pytest.mark.parametrize("kind", ["event", "fact"])
def test_a_written_plan_ends_and_what_lasts_does_not(desk, api, kind):
    lasting = [
        "Allergic since March 3",
        "Moved to Leeds on 2 May",
        "Birthday is 4 June",
        "I'm moving to Leeds next week",
        "Retires tomorrow",
        "Has trouble hearing on the phone" if kind == "fact" else "Gets married next month",
        "다음 주에 부산으로 이사해요.",
        "다음 달에 둘째가 태어나요.",
    ]
    passing = ["Will be away tomorrow", "목요일에 정수기 점검 와요"]
    api.write_all(lasting + passing, kind=kind, scope=SCOPE, observed_at=ago(700))
    assert {item["content"] for item in desk.start()["briefing"]["items"]} == set(lasting)


def test_a_plan_that_is_said_again_has_a_new_end(desk, api):
    api.write("Will be away tomorrow", scope=SCOPE, observed_at=ago(100))
    desk.post(
        "/agents/desk/tools/remember", {"arguments": {"content": "Will be away tomorrow"}, "scope": SCOPE}
    )
    assert (only(api)["times_written"], "away" in desk.briefing()) == (2, True)


def test_new_words_have_their_own_end_until_that_is_undone(desk, api):
    plan = api.write("Will be away tomorrow", scope=SCOPE, observed_at=ago(100))
    replaced = api.replace(plan, "Is away every Friday")
    assert replaced["ends_on"] is None
    api.undo(replaced)
    assert desk.briefing() == ""


def test_a_person_can_keep_a_plan_that_ended(desk, api):
    plan = api.write("Lives in a caravan", scope=SCOPE, ends_on="2020-01-01")
    assert desk.briefing() == ""
    api.post(f"facts/{plan['id']}/reopen")
    assert "caravan" in desk.briefing()


def test_tomorrow_is_the_workspaces(api):
    api.call("PATCH", "/workspace", {"time_zone": "Asia/Seoul"})
    plan = api.write("Will be away tomorrow", scope=SCOPE, observed_at="2026-03-02T23:30:00Z")
    assert plan["ends_on"] == "2026-03-04"


def test_upkeep_reads_the_dates_of_an_older_releases_facts(desk, api):
    api.write("I will be away tomorrow", kind="event", scope=SCOPE, observed_at=ago(270))
    api.write("My order has not arrived", kind="episodic", scope=SCOPE, observed_at=ago(270))
    Fact.objects.update(timed=False, matter="", ends_on=None)
    assert len(desk.start()["briefing"]["items"]) == 2
    tasks.upkeep()
    assert desk.briefing() == ""


def test_a_customers_past_follow_up_leaves_its_conversation(desk):
    desk.talk("The app keeps crashing.", "I'll send a screenshot tomorrow.", ended_at=ago(20))
    text = desk.briefing()
    assert ("crashing" in text, "screenshot" in text) == (True, False)


def test_a_conversation_leaves_after_the_agents_days(desk, api):
    desk.talk("Please send me a copy of my invoice.", ("agent", "I've sent it."), ended_at=ago(100))
    assert desk.briefing() == ""
    api.call("PATCH", "/agents/desk", {"summary_days": 120})
    assert "invoice" in desk.briefing()
    api.call("PATCH", "/agents/desk", {"summary_days": 0}, status=422)


@pytest.mark.parametrize("said", ["Order 4412 has not arrived.", "주문 4412가 아직 안 왔어요."])
def test_an_open_issue_stays_twice_as_long_and_an_allergy_for_good(desk, later, said):
    desk.talk(said, ended_at=ago(170))
    desk.talk("I'm allergic to penicillin.", ended_at=ago(3000))
    assert "4412" in desk.briefing()
    later(days=20)
    assert ("4412" in desk.briefing(), "penicillin" in desk.briefing()) == (False, True)


@pytest.mark.parametrize(
    "turns", [PROMISED, ("택배가 안 왔어요.", ("agent", "확인하고 내일 전화드리겠습니다."))]
)
def test_an_overdue_promise_is_marked_until_it_is_done(desk, api, turns):
    desk.talk(*turns, ended_at="2025-03-03T10:00:00+09:00")
    assert "(overdue, was due 2025-03-04)" in desk.briefing()
    (promise,) = api.all("/customers/c-1/memories", progress="overdue")
    closed = desk.post(f"/customers/c-1/memories/{promise['id']}/close")
    assert (desk.briefing(), api.all("/customers/c-1/memories", progress="open")) == ("", [])
    desk.post(f"/customers/c-1/memories/{promise['id']}/close", status=409)
    api.undo(closed)
    assert "overdue" in desk.briefing()


def test_many_facts_do_not_crowd_out_an_overdue_promise(desk, api):
    api.write(
        "We will send a voucher tomorrow", scope=SCOPE, matter="promise", importance=0.1, observed_at=ago(400)
    )
    api.write_all([f"Owns locker {number}" for number in range(100, 165)], scope=SCOPE)
    assert "voucher" in desk.briefing()


@pytest.mark.parametrize(
    ("issue", "other", "fix"),
    [
        ("The app keeps crashing.", "I was charged twice.", "The app works now."),
        ("Order 4412 has not arrived.", "Order 4413 has not arrived.", "Order 4412 arrived yesterday."),
        ("앱이 자꾸 꺼져요.", "결제가 두 번 됐어요.", "앱 이제 잘 돼요."),
    ],
)
def test_a_later_conversation_closes_the_issue_that_it_resolves(desk, api, issue, other, fix):
    desk.talk(issue, ended_at=ago(5))
    desk.talk(other, ended_at=ago(4))
    desk.talk(fix, draft=True)
    assert len(api.all("/customers/c-1/memories", progress="open")) == 2
    desk.talk(fix)
    (left,) = api.all("/customers/c-1/memories", progress="open")
    assert (other in left["content"], desk.briefing().count("(now closed)")) == (True, 1)


@pytest.mark.parametrize(
    ("issue", "fix", "word"),
    [
        ("Order 4412 has not arrived.", "The package came yesterday.", "came"),
        ("주문한 택배가 아직 안 왔어요.", "택배 어제 받았어요.", "받았어요"),
    ],
)
@pytest.mark.parametrize("days", [5, 120])
def test_a_complaint_is_never_briefed_without_what_answered_it(desk, issue, fix, word, days):
    desk.talk(issue, ended_at=ago(days))
    desk.talk(fix, ended_at=ago(days - 2))
    assert word in desk.briefing()


def test_good_news_closes_neither_of_two_orders_nor_a_promise_of_something_else(desk, api):
    desk.talk("Order 4412 has not arrived.", ended_at=ago(5))
    desk.talk("Order 4413 has not arrived.", ended_at=ago(4))
    desk.talk("My order has not arrived.", ("agent", "I'll call you tomorrow."), ended_at=ago(3))
    desk.talk("My order has arrived.")
    assert len(api.all("/customers/c-1/memories", progress="open")) == 3


def test_what_waits_for_approval_closes_nothing(desk, api):
    desk.talk("The app keeps crashing.", ended_at=ago(5))
    api.call(
        "PATCH",
        "/agents/desk",
        {"spaces": [{"space": "support", "auto_remember": True, "approve_first": True}]},
    )
    desk.talk("The app works now.")
    assert only(api)["closed_at"] is None


def test_support_staff_close_and_reopen_on_the_customer_page(desk, api, client, support):
    desk.talk(*PROMISED, ended_at=ago(5))
    page, path = log_in(client, support), f"/customers/c-1/memories/{only(api)['id']}"
    assert "Promise · Overdue" in page.get("/customers/c-1").text
    page.post(f"{path}/close")
    assert f"{path}/reopen" in page.get("/customers/c-1").text
    page.post(f"{path}/reopen")
    assert only(api)["closed_at"] is None


def test_a_closed_issue_that_is_raised_again_is_open(api):
    issue = api.write("Order 4412 has not arrived", scope=SCOPE)
    api.post(f"facts/{issue['id']}/close")
    again = api.write("Order 4412 has not arrived", scope=SCOPE)
    assert (again["id"], again["matter"], again["closed_at"]) == (issue["id"], "issue", None)


def test_a_closed_promise_stays_closed_when_an_erasure_rewrites_it(desk, api):
    desk.talk(
        "I'm allergic to walnuts.",
        ("agent", "I've added the walnut allergy to your file. I'll call you on Friday."),
    )
    allergy, promise = sorted(api.all("facts"), key=lambda fact: not fact["sensitive"])
    closed = api.post(f"facts/{promise['id']}/close")
    api.post(f"facts/{allergy['id']}/erase")
    assert (only(api)["closed_at"], only(api)["due_on"]) == (closed["closed_at"], promise["due_on"])


@pytest.mark.parametrize("fields", [{"due_on": "2026-03-03"}, {"matter": "issue", "ends_on": "2026-03-03"}])
def test_dates_that_do_not_fit_are_refused(api, fields):
    assert "due_on" in str(api.post("facts", {"content": "Call back", **fields}, status=422))
