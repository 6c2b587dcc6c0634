import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from facts.models import Fact
from insights.models import Theme
from memory_admin import demo
from tests.client import work

LONG = "배송이늦어서환불을요청했는데아직처리되지않았습니다" * 3 + " Supercalifragilistic" * 4
SUPPORT = "/spaces/demo-support"
PAGES = [
    "/", "/people", "/people/new", "/keys", "/log", "/presets", "/presets/new", "/agents", "/agents/demo-agent/settings",
    "/runs", "/runs/demo-call-4", "/try", "/customers", "/customers/c-1001", "/attributes", "/spaces/missing/facts",
    SUPPORT + "/facts?fact={fact}", SUPPORT + "/review", SUPPORT + "/recall?query=refund", SUPPORT + "/log",
    SUPPORT + "/settings", SUPPORT + "/import", "/spaces/demo-graph/graph", "/spaces/demo-handbook/notes/{note}/edit",
    "/spaces/demo-handbook/notes/{note}/history", "/workspace", "/models", "/models?endpoint=embedding",
    SUPPORT + "/insights?theme={theme}", "/spaces/demo-handbook/insights", "/webhooks", "/webhooks/new",
]  # fmt: skip


@pytest.mark.parametrize(
    ("width", "options"),
    [(1360, {"color_scheme": "light"}), (380, {"color_scheme": "dark", "locale": "ko-KR"})],
    ids=["light English desktop", "dark Korean phone"],
)
def test_every_page_fits_and_has_no_serious_accessibility_fault(visit, api, admin, width, options):
    demo.fill()
    work()
    fact = api.post(
        SUPPORT + "/facts", {"content": LONG, "scope": {"customer": "c-1001", "team": LONG[:120]}}
    )
    ids = {"fact": fact["id"], "note": Fact.objects.filter(kind="note").first().pk}
    ids["theme"] = Theme.objects.filter(space__slug="demo-support").first().pk
    page, faults = visit(admin, **options), []
    page.set_viewport_size({"width": width, "height": 800})
    for path in PAGES:
        page.goto(path.format(**ids))
        found = Axe().run(page).response["violations"]
        faults += [
            (path, each["id"], each["nodes"][0]["html"])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((path, "wider than the window"))
    assert faults == []


def test_an_expired_login_or_a_failed_request_says_so_and_keeps_what_was_typed(visit, api, operator):
    fact = api.write("Drives a van")
    page = visit(operator, f"/spaces/support/facts?fact={fact['id']}")
    page.get_by_role("button", name="Replace", exact=True).click()
    page.get_by_label("New content").fill("Drives a bus")
    save = page.get_by_role("button", name="Save replacement")

    page.context.set_offline(True)
    save.click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.context.clear_cookies(name="sessionid")
    save.click()
    expect(page.get_by_role("alert")).to_contain_text("Your login has expired")
    expect(page.get_by_label("New content")).to_have_value("Drives a bus")
