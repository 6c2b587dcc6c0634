from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from facts.models import Fact
from spaces.models import Event
from tests.bulk import clone


def test_an_operator_tidies_a_messy_space_of_50000_facts(visit, api, operator):
    mistake = api.exclude(api.write("Is allergic to peanuts", scope={"customer": "c-1"}))
    yesterday = timezone.now() - timedelta(days=1)
    Event.objects.update(created_at=yesterday)
    clone(api.write("Ordered oat milk", scope={"customer": "c-2"}), 46_989)
    clone(api.write("[auto] Call connected", scope={"customer": "c-3"}), 2_999)
    for key, pair in {"city": ["Lives in Daejeon", "Lives in Ulsan"], "size": ["Wears M", "Wears L"]}.items():
        api.write_all(pair, key=key, scope={"customer": "c-4"})
    triples = [
        {"subject": f"person:{name}", "relationship": "knows", "object": f"org:{org}"}
        for name, org in (("ann", "Hanbit"), ("bo", "Hanbit Inc."))
    ]
    api.post("triples", {"triples": triples})

    page = visit(operator, "/spaces/support/facts", timezone_id="UTC")
    page.locator("[name=match]").select_option("Exact text")
    page.get_by_role("searchbox").fill("[auto]")
    page.wait_for_url("**q=*")
    page.get_by_label("Select all on this page").check()
    page.get_by_role("button", name="Count all that match").click()
    page.get_by_label("All 3,000 that match, on every page").check()
    page.locator("#bulk").get_by_role("button", name="Exclude 3,000 from search").click()
    expect(page.locator(".toast")).to_contain_text("Excluded 3000 facts", timeout=60_000)

    page.get_by_role("link", name="Review").click()
    expect(page.locator(".review")).to_have_count(3)
    for left, key in ((2, "2"), (1, "3"), (0, "1")):
        page.keyboard.press(key)
        expect(page.locator(".review")).to_have_count(left)
    assert [member["entity"] for member in api.get("entities/org:hanbit")["members"]] == ["org:Hanbit Inc."]

    page.get_by_role("link", name="Log", exact=True).click()
    page.get_by_label("Up to").fill(yesterday.date().isoformat())
    expect(page.locator(".row")).to_have_count(2)
    page.locator(".row", has_text="Excluded").click()
    page.wait_for_url("**event=*")
    page.locator("#panel").get_by_role("button", name="Undo").click()
    expect(page.locator("#panel .badge")).to_have_text("Undone")
    assert api.fact(mistake)["state"] == "live"
    assert Fact.objects.live().count() == 46_996
