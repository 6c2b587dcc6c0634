from memory_admin import demo
from tests.client import Api, work


def test_the_demo_has_two_months_of_everything_that_insights_shows(db, admin_key):
    assert (demo.fill(), demo.fill()) == (True, False)
    work()
    api = Api(admin_key, "demo-support")
    found = api.get("insights", days=60)
    active_days = {name: sum(map(bool, days)) for name, days in found["trends"].items()}
    assert min(active_days[name] for name in ("created", "recalls", "calls")) > 35
    assert min(active_days[name] for name in ("folded", "empty_recalls", "briefed", "useful", "wrong")) > 0
    assert all(count for name, count in found["counts"].items() if name != "unscreened")
    assert found["empty_queries"][0]["count"] > 1
    assert any("that's all" in theme["example"]["content"] for theme in api.get("themes")["items"])
    assert "conflict" in {reason for reason, *_contents in api.reviews()}
    assert {run["status"] for run in api.all("/runs", limit=200)} == {"done"}

    # The log was moved back with the rows, so it can still be undone.
    api.undo({"event": api.all("events", verb="replace")[0]["id"]})
    assert api.contents(contains="우유 24팩")
