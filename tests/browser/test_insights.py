from playwright.sync_api import expect

from tests.customers.conftest import hire
from tests.insights.conftest import GOODBYES, refresh, write_each


def test_an_admin_excludes_a_theme_undoes_that_and_tells_an_agent_to_drop_it(visit, api, admin):
    hire(api, "desk")
    write_each(api, [*GOODBYES * 3, "Keeps bees"])
    refresh(api)
    page = visit(admin, "/spaces/support/insights")
    page.get_by_role("link", name="that's all").click()
    page.get_by_role("button", name="Exclude 9 facts from search").click()
    expect(page.get_by_text("No fact of this theme is live any more.")).to_be_visible()
    assert api.contents() == ["Keeps bees"]

    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name="9 facts like these")).to_be_visible()
    page.get_by_role("button", name="Add to “Never remember”").click()
    expect(page.get_by_role("status")).to_contain_text("settings of desk")
    assert api.get("/agents/desk")["never_remember"] == sorted(GOODBYES)
