from playwright.sync_api import expect

from tests.client import work

CALL = """[10:31] Rep - Thanks for calling Dalbit Market, how can I help?
[10:31] Maren - Hi there. My kettle arrived broken and I'd like a new one.
[10:32] Rep - Sorry about that. I've ordered a replacement. We'll call you on Friday.
[10:33] Maren - Thanks. I am allergic to peanuts. My city is Denver. Is it going to rain tomorrow?"""


def test_from_an_empty_space_to_a_kept_conversation(visit, admin, api):
    api.call("PUT", "/attributes/city", {"label": "City"})
    page = visit(admin, "/try?space=support")
    page.get_by_role("button", name="Create the agent").click()
    page.get_by_label("Conversation", exact=True).fill(CALL)
    expect(page.get_by_label("Maren")).to_contain_text("Customer (detected)")
    page.get_by_label("Rep").select_option("customer")
    expect(page.get_by_label("Maren")).to_contain_text("Agent (detected)")
    page.get_by_label("Rep").select_option("agent")
    expect(page.get_by_label("Maren")).to_contain_text("Customer (detected)")
    page.get_by_role("button", name="Run as a draft").click()
    expect(page.get_by_role("heading", name="Would write")).to_be_visible()
    work()
    expect(page.locator(".turn mark.kept", has_text="peanuts")).to_be_visible()
    expect(page.locator("mark.dropped:has-text('rain') + .badge")).to_contain_text("A question")
    expect(page.locator(".told")).to_contain_text("Denver")
    assert api.contents() == []

    page.get_by_role("button", name="Keep this").dblclick()
    expect(page.get_by_role("heading", name="Wrote")).to_be_visible()
    work()
    expect(page.locator(".turn mark.kept", has_text="peanuts")).to_be_visible()
    assert ("I am allergic to peanuts." in api.contents(), len(api.all("/runs"))) == (True, 2)
