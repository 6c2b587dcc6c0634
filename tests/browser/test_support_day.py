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
