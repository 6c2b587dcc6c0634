import pytest
from playwright.sync_api import expect

from spaces.actions.people import setup_token


@pytest.mark.parametrize(
    ("zone", "locale", "region"),
    [("Asia/Seoul", "en-US", "KR"), ("UTC", "ko", "KR"), ("America/Toronto", "fr-FR", "CA")],
)
def test_the_first_admins_browser_proposes_the_zone_and_region(visit, api, operator, zone, locale, region):
    page = visit(operator, f"/setup/{setup_token()}", timezone_id=zone, locale=locale)
    page.locator("[name=username]").fill("first")
    page.locator("[name=password]").fill("a long enough password")
    page.locator("button.primary").click()
    page.wait_for_url("**/spaces/support/facts")
    assert api.get("/workspace") == {"time_zone": zone, "time_zone_chosen": True, "phone_region": region}


def test_the_home_page_leads_to_a_proposal_which_never_replaces_a_choice(visit, api, admin):
    page = visit(admin, timezone_id="Asia/Seoul")
    page.get_by_role("link", name="Choose the workspace's time zone").click()
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Seoul")
    page.get_by_label("Time zone").select_option("Europe/Berlin")
    page.get_by_label("Phone region").select_option(label="Germany (+49)")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved the workspace's settings.")).to_be_visible()
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Berlin")
    expect(page.get_by_label("Phone region")).to_have_value("DE")

    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("UTC is used until")).to_be_visible()
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Seoul")
    assert not api.get("/workspace")["time_zone_chosen"]
