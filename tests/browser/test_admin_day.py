from playwright.sync_api import expect

from tests.client import tables_holding, work
from tests.customers.conftest import Desk


def test_an_admin_sets_up_checks_tunes_and_erases(visit, admin):
    page = visit(admin)
    page.get_by_role("link", name="New space").click()
    page.get_by_label("Name").fill("Support")
    page.get_by_role("button", name="Create").click()
    expect(page.get_by_text("Nothing is remembered here yet")).to_be_visible()

    page.get_by_role("link", name="Agents").click()
    page.get_by_role("link", name="New agent").click()
    page.get_by_label("Slug").fill("desk")
    page.get_by_label("Remember in").select_option("Support")
    page.get_by_role("button", name="Create").click()
    page.get_by_role("link", name="Create a key").click()
    page.get_by_label("Name").fill("phone line")
    page.get_by_role("button", name="Create").click()
    desk = Desk(page.locator("#secret").inner_text())

    desk.talk("I am allergic to quillwort", "I live in Daejeon")
    desk.recall("allergies", scope={"customer": "c-1"})
    desk.recall("allergies", scope={"customer": "c-1", "agent": "desk"})
    page.get_by_role("link", name="Spaces").click()
    expect(page.locator("#health dd")).to_have_text(["2", "2", "1", "0", "0"])
    expect(page.get_by_text("No worker is running")).to_be_visible()

    page.goto("/spaces/support/settings")
    page.get_by_label("Decay τ, in days").fill("0.01")
    expect(page.locator("#preview table")).to_contain_text("quillwort")
    page.get_by_label("Supersede on conflict").check()
    page.get_by_role("button", name="Save settings").click()
    expect(page.locator(".toast")).to_contain_text("Settings saved")

    page.get_by_role("link", name="Runs").click()
    page.get_by_role("link", name="Try a conversation").click()
    page.get_by_label("Customer id").fill("c-1")
    page.get_by_label("Conversation", exact=True).fill("customer: I live in Ulsan")
    page.get_by_role("button", name="Run as a draft").click()
    expect(page.get_by_role("heading", name="Would write")).to_be_visible()
    work()
    expect(page.get_by_text("Settled a conflict")).to_be_visible()
    assert "I live in Daejeon" in desk.memories()

    page.get_by_role("textbox", name="Find a customer").fill("c-1")
    page.keyboard.press("Enter")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export all that is held").click()
    assert "quillwort" in download.value.path().read_text()
    page.get_by_text("Erase this customer").click()
    page.get_by_label("Type c-1 to confirm").fill("c-1")
    page.get_by_role("button", name="Erase for good").click()
    expect(page.locator(".toast")).to_contain_text("Erased for good")
    assert tables_holding("quillwort") == set()
