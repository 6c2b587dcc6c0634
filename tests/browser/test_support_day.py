from time import monotonic

from playwright.sync_api import expect

from tests.customers.conftest import hire


def test_support_finds_a_caller_sees_why_and_removes_a_wrong_memory(visit, api, support):
    api.post("/spaces", {"slug": "legal"})
    desk = hire(api, "desk")
    desk.talk("hi um I am allergic to peanuts", "I live in Ulsan", customer="+82 10-0000-1234")
    desk.start("+82 10-0000-1234")
    page = visit(support)

    page.keyboard.press("c")
    page.keyboard.type("010 0000 1234\n")
    expect(page.locator("#briefing .told")).to_contain_text("allergic to peanuts")
    memory = page.locator("#memories .row", has_text="peanuts")
    page.get_by_text("What the agent was told then").first.click()
    expect(page.locator("details[open] .told")).to_contain_text("I live in Ulsan")

    memory.get_by_role("button", name="Remove").click()
    expect(page.locator("#briefing .told")).not_to_contain_text("peanuts")
    assert "peanuts" not in desk.briefing("+82 10-0000-1234")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#briefing .told")).to_contain_text("peanuts")

    assert page.goto("/spaces/support/settings").status == 403
    assert page.goto("/spaces/legal/facts").status == 404


def test_from_a_ringing_number_to_a_wrong_memory_removed_by_keyboard(visit, api, support, record_property):
    desk = hire(api, "desk")
    desk.start("c-1", name="Mina", phone="+82 10-0000-1234")
    desk.start("c-2", name="Joon", phone="+82 10-0000-5678")
    api.write_all(["Lives in Ulsan", "Keeps bees"], scope={"customer": "c-1", "agent": "desk"})
    page = visit(support)
    started = monotonic()

    page.keyboard.press("c")
    page.keyboard.type("+821000001234\n")
    page.wait_for_url("**/customers/c-1")
    page.keyboard.type("jjx")
    expect(page.locator(".toast")).to_contain_text("Removed “Lives in Ulsan”")
    record_property("seconds", monotonic() - started)
    assert desk.memories() == ["Keeps bees"]

    expect(page.locator(".memory:focus")).to_contain_text("Keeps bees")
    page.keyboard.type("wShe sold the hives")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#memories")).to_contain_text("Reported wrong")
    assert [each["note"] for each in api.all("review")] == ["She sold the hives"]
