from playwright.sync_api import expect

FACTS = ["Is allergic to peanuts", "배송이 늦어서 환불을 요청함", "<script>alert(1)</script> {{ 7|add:7 }}"]


def test_an_operator_searches_excludes_and_undoes_from_the_log(visit, api, operator):
    api.write_all(FACTS, scope={"customer": "c-1"})
    page = visit(operator, "/spaces/support/facts")
    expect(page.locator(".row .title")).to_have_text(FACTS[::-1])

    page.get_by_role("searchbox").fill("환불")
    row = page.locator(".row").first
    expect(row).to_contain_text(FACTS[1])
    cross = row.get_by_role("button", name="Exclude from search")
    expect(cross).to_have_css("opacity", "0")
    row.hover()
    expect(cross).to_have_css("opacity", "1")
    cross.click()
    expect(page.locator(".toast")).to_contain_text("Excluded")
    expect(page.locator(".row", has_text=FACTS[1])).to_have_count(0)
    assert api.contents(state="excluded") == [FACTS[1]]

    page.get_by_role("link", name="Log", exact=True).click()
    page.locator(".row", has_text="Excluded").click()
    page.wait_for_url("**/log?event=*")
    expect(page.locator("#panel pre")).to_contain_text('"verb": "exclude"')
    expect(page.locator("#panel pre")).to_contain_text(FACTS[1])
    page.locator("#panel").get_by_role("button", name="Undo").click()
    expect(page.locator("#panel .badge")).to_have_text("Undone")
    assert api.contents() == FACTS


def test_an_operator_replaces_a_fact_and_goes_back(visit, api, operator):
    api.write("Drives a van")
    page = visit(operator, "/spaces/support/facts")
    page.get_by_role("link", name="Drives a van").click()
    page.get_by_role("button", name="Replace", exact=True).click()
    page.get_by_label("New content").fill("Drives a bus")
    page.get_by_role("button", name="Save replacement").click()
    expect(page.locator(".row .title")).to_have_text("Drives a bus")
    expect(page.locator(".timeline")).to_contain_text("Drives a van")
    page.go_back()
    expect(page.locator("#panel")).to_be_hidden()


def test_an_operator_prunes_by_keyboard_and_in_bulk(visit, api, operator):
    api.write_all(FACTS)
    page = visit(operator, "/spaces/support/facts")
    page.keyboard.press("j")
    page.keyboard.press("x")
    expect(page.locator(".row")).to_have_count(2)
    page.keyboard.press("u")
    expect(page.locator(".row")).to_have_count(3)
    page.get_by_label("Select all on this page").check()
    page.locator("#bulk").get_by_role("button", name="Exclude 3 from search").click()
    expect(page.locator(".toast")).to_contain_text("Excluded 3 facts")
