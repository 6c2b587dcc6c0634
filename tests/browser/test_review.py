from playwright.sync_api import expect


def test_an_operator_clears_review_with_one_key_a_pair(visit, api, operator):
    for key, pair in {"city": ["Lives in Daejeon", "Lives in Ulsan"], "size": ["Wears M", "Wears L"]}.items():
        api.write_all(pair, key=key)
    page = visit(operator, "/spaces/support/review")
    expect(page.locator(".review").first.locator("del, ins")).to_have_text(["Daejeon", "Ulsan"])
    page.keyboard.press("2")
    expect(page.locator(".review")).to_have_count(1)
    page.keyboard.press("3")
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    assert api.contents() == ["Lives in Ulsan", "Wears M", "Wears L"]


def test_a_note_is_previewed_while_it_is_written(visit, api, operator, space):
    space.form = "wiki"
    space.save()
    page = visit(operator, space.get_absolute_url())
    page.get_by_role("link", name="New note").click()
    page.get_by_label("Title").fill("Hours")
    page.get_by_label("Markdown").fill("Opens at **nine**")
    expect(page.locator("#preview strong")).to_have_text("nine")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".toast")).to_contain_text("Note saved")
    assert api.recall("opening hours") == ["Opens at **nine**"]
