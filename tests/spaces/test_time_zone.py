"""A time with no zone is in the workspace's."""

import io
from datetime import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from openpyxl import Workbook

from tests.client import work

MORNING, IN_UTC = "2026-03-06T08:30:00", "2026-03-05T23:30:00Z"


@pytest.fixture(autouse=True)
def seoul(api):
    api.call("PATCH", "/workspace", {"time_zone": "Asia/Seoul"})


def lookups(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return sum("spaces_workspace" in str(query["sql"]) for query in queries)


def event(api, moment):
    return api.write("Ordered the vegetable box", kind="event", observed_at=moment)


def test_only_a_time_with_no_zone_takes_it(api):
    fact = api.write("Has a coupon", observed_at=MORNING, expires_at="2990-01-01T00:00:00Z")
    assert (api.fact(fact)["observed_at"], api.fact(fact)["expires_at"]) == (IN_UTC, "2990-01-01T00:00:00Z")


def test_the_next_request_follows_a_change_with_its_summer_time(api):
    api.write("Has a dog", observed_at=MORNING)
    api.call("PATCH", "/workspace", {"time_zone": "America/New_York"})
    assert api.write("Has a van", observed_at="2026-01-06T08:30")["observed_at"] == "2026-01-06T13:30:00Z"
    assert api.write("Rows", observed_at="2026-07-06T08:30")["observed_at"] == "2026-07-06T12:30:00Z"


@pytest.mark.parametrize("moment", ["0001-01-01T00:00", "1900-01-01T00:00", "9999-12-31T23:59"])
def test_a_time_out_of_range_is_refused(api, moment):
    assert "1900" in api.post("facts", {"content": "Has a dog", "observed_at": moment}, 422)["detail"]


def test_a_filter_takes_it(api):
    api.write("Has a dog", observed_at=IN_UTC)
    assert api.contents(since="2026-03-06", before="2026-03-06T09:00") == ["Has a dog"]
    assert api.contents(before="2026-03-06") == []


def test_events_fold_by_the_workspaces_day(api):
    event(api, IN_UTC)
    assert event(api, "2026-03-06T05:00Z")["outcome"] == "folded"
    assert event(api, "2026-03-06T15:30Z")["outcome"] == "created"


def test_an_events_own_offset_says_which_day_it_was(api):
    event(api, "2026-03-06T09:00-05:00")
    assert event(api, "2026-03-06T18:00-05:00")["outcome"] == "folded"


def test_consolidation_names_the_workspaces_days(api):
    for day in ("06", "13", "20"):
        event(api, f"2026-03-{day}T08:30+09:00")
    assert lookups(api.consolidate) == 1
    assert api.contents() == ["Ordered the vegetable box (2026-03-06, 2026-03-13, 2026-03-20)"]


def test_consolidation_keeps_apart_two_days_that_are_one_in_utc(api):
    event(api, "2026-03-05T23:00+09:00")
    event(api, "2026-03-06T08:30+09:00")
    assert api.consolidate()["folded"] == 0


def test_a_spreadsheets_time_takes_it_and_is_one_row_however_it_is_spelt(console, api):
    for moment in (datetime.fromisoformat(MORNING), "2026. 3. 6. 오전 8:30", f"{MORNING}+09:00"):
        book = Workbook()
        book.active.append(["customer", "content", "date"])
        book.active.append(["c-1", "Keeps a ferret", moment])
        book.save(data := io.BytesIO())
        file = SimpleUploadedFile("facts.xlsx", data.getvalue())
        assert console.post("/spaces/support/import", {"file": file, "start": "on"}).status_code == 302
        work()
    assert [(fact["observed_at"], fact["times_written"]) for fact in api.all("facts")] == [(IN_UTC, 1)]


def test_mem0s_timestamp_and_expiration_date_take_it(agent, api):
    body = {"user_id": "c-1", "infer": False, "messages": [{"role": "user", "content": "Has a coupon"}]}
    api.call("PATCH", "/workspace", {"time_zone": "America/New_York"})
    response = Client(headers={"Authorization": f"Token {agent.key}"}).post(
        "/compat/mem0/support/v3/memories/add/",
        body | {"timestamp": MORNING, "expiration_date": "2990-01-01"},
        "application/json",
    )
    assert response.json()["results"][0]["expiration_date"] == "2990-01-01"
    (fact,) = api.all("facts")
    assert (fact["observed_at"], fact["expires_at"]) == (
        "2026-03-06T13:30:00Z",
        "2990-01-02T04:59:59.999999Z",
    )


@pytest.mark.parametrize(
    ("cookie", "shown"), [("", "08:30:00 KST"), ("Mars", "08:30:00 KST"), ("UTC", "23:30:00 UTC")]
)
def test_the_console_uses_it_until_the_browser_names_its_own(console, api, cookie, shown):
    fact = api.write("Has a dog", observed_at=IN_UTC)
    console.cookies["zone"] = cookie
    assert shown in console.get(f"/spaces/support/facts?fact={fact['id']}").text


def test_it_is_not_looked_up_without_need(api):
    assert lookups(lambda: [api.write("Has a dog"), api.write("Has a dog", observed_at=IN_UTC)]) == 0
    assert (
        lookups(lambda: [event(api, each) for each in (IN_UTC, f"{MORNING}+09:00", "2026-04-01T00:00Z")]) == 0
    )
    assert lookups(lambda: api.recall("dog")) == 0


def test_a_batch_or_an_import_looks_it_up_once(api):
    facts = [{"content": f"Order {number} was late", "observed_at": MORNING} for number in range(5)]
    assert lookups(lambda: api.post("facts/batch", {"facts": facts})) == 1
    assert lookups(lambda: api.post("import", {"rows": [{"line": 1, "fact": each} for each in facts]})) == 1


def test_an_agent_follows_the_workspace_until_it_has_a_zone_of_its_own(api):
    api.post("/agents", {"slug": "night"})
    api.call("PATCH", "/workspace", {"time_zone": "Asia/Seoul"})
    assert api.get("/agents/night")["time_zone"] == "Asia/Seoul"
    assert api.call("PATCH", "/agents/night", {"time_zone": "UTC"})["time_zone"] == "UTC"
    assert api.call("PATCH", "/agents/night", {"time_zone": ""})["time_zone"] == "Asia/Seoul"
