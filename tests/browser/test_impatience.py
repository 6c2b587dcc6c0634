"""Double clicks, stale pages and Back."""

from playwright.sync_api import expect

from spaces.models import Key


def click_twice(page, control):
    """The second click comes after the page has changed under the pointer."""
    control.hover()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator(".toast")).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_load_state("networkidle")


def test_a_double_click_is_one_action(visit, api, admin):
    for key in ("city", "size"):
        api.write_all([f"{key} one", f"{key} two"], key=key)
    page = visit(admin, "/spaces/support/review")
    click_twice(page, page.get_by_role("button", name="Keep both").first)
    assert len(api.reviews()) == 1

    page.goto("/spaces/support/facts")
    click_twice(page, page.locator(".row").first.get_by_role("button"))
    assert len(api.contents()) == 3

    page.goto("/spaces/support/log")
    click_twice(page, page.locator("#panel").get_by_role("button", name="Undo"))
    assert len(api.contents()) == 4

    page.goto("/keys/new")
    page.get_by_label("Name").fill("twice")
    page.get_by_role("button", name="Create").dblclick()
    expect(page.get_by_role("button", name="Copy")).to_be_visible()
    assert Key.objects.filter(name="twice").count() == 1


def test_every_edit_form_keeps_what_someone_else_changed(visit, api, admin):
    api.post("/agents", {"slug": "desk"})
    forms = [
        ("/spaces/support/settings", "Name", "PATCH", "/spaces/support", {"top_k": 7}, "name"),
        (
            "/agents/desk/settings",
            "Description of the remember tool",
            "PATCH",
            "/agents/desk",
            {"mask_pii": False},
            "remember_description",
        ),
        ("/customers/c-1/edit", "Name", "PATCH", "/customers/c-1", {"phone": "+12025550102"}, "name"),
    ]
    api.call("PATCH", "/customers/c-1", {"name": "Ana"})
    page = visit(admin)
    for path, label, method, call, theirs, field in forms:
        page.goto(path)
        api.call(method, call, theirs)
        page.get_by_label(label, exact=True).fill("Mine")
        page.locator("form .primary").first.click()
        expect(page.locator(".toast")).to_be_visible()
        assert api.get(call).items() >= (theirs | {field: "Mine"}).items()


def test_a_clash_on_one_field_is_shown_and_takes_the_focus(visit, api, admin):
    page = visit(admin, "/spaces/support/settings")
    api.configure(name="Theirs")
    page.get_by_label("Name", exact=True).fill("Mine")
    page.get_by_label("Read log retention").focus()
    page.get_by_role("button", name="Save settings").click()
    expect(page.get_by_text("Someone else has changed this to “Theirs”")).to_be_in_viewport()
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.get_by_role("button", name="Save settings").click()
    expect(page.locator("h1")).to_have_text("Mine")


def test_saving_a_note_after_back_does_not_overwrite_a_newer_one(visit, api, operator, space):
    space.form = "wiki"
    space.save()
    note = api.write("Opens at nine", summary="Hours")
    page = visit(operator, f"/spaces/support/notes/{note['id']}/edit")
    page.get_by_label("Markdown").press_sequentially("Mine. ")
    page.get_by_role("link", name="Log", exact=True).click()
    page.wait_for_url("**/log")
    api.replace(note, "Opens at ten")
    page.go_back()
    expect(page.get_by_label("Markdown")).to_have_value("Mine. Opens at nine")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Someone changed this after you opened it")).to_be_visible()
    assert api.contents() == ["Opens at ten"]


def test_a_stale_review_shows_the_new_text_and_decides_nothing(visit, api, operator):
    _first, second = api.write_all(["Daejeon", "Ulsan"], key="city")
    page = visit(operator, "/spaces/support/review")
    api.replace(second, "Busan")
    page.keyboard.press("2")
    expect(page.locator(".review")).to_contain_text("Busan")
    assert api.contents() == ["Daejeon", "Busan"]


def test_the_page_stays_where_it_was_and_keys_act_on_what_is_in_view(visit, api, admin):
    for number in range(10):
        api.write_all([f"Left {number}", f"Right {number}"], key=f"side {number}")
    page = visit(admin, "/spaces/support/review")
    page.evaluate("scrollTo(0, 700)")
    page.keyboard.press("2")
    expect(page.locator(".review")).to_have_count(9)
    assert (page.evaluate("scrollY"), "Left 0" in api.contents()) == (700, True)

    page.goto("/spaces/support/settings")
    page.get_by_label("Name", exact=True).fill("Trial")
    page.get_by_label("Query").press("Enter")
    page.get_by_label("Scope").first.fill("c-1")
    expect(page.get_by_text("Choose a suggestion")).to_be_visible()
    assert api.get("")["name"] == "Support"


def test_a_scope_field_suggests_scopes(visit, api, operator):
    api.write("Keeps bees", scope={"customer": "c-1", "agent": "desk"})
    page = visit(operator, "/spaces/support/facts")
    page.get_by_label("Scope").fill("c-1")
    expect(page.locator("#scopes option")).to_have_text(["customer=c-1", "agent=desk, customer=c-1"])


def test_an_action_on_one_memory_keeps_what_is_typed_in_another(visit, api, admin):
    api.write_all(["Lives in Ulsan", "Keeps bees"], scope={"customer": "c-1"})
    page = visit(admin, "/customers/c-1")
    row = page.locator("#memories .row", has_text="Ulsan")
    row.get_by_role("button", name="Replace").click()
    row.get_by_role("textbox").fill("Lives in Busan")
    page.locator("#memories .row", has_text="bees").get_by_role("button", name="Remove").click()
    expect(page.locator(".toast")).to_contain_text("Removed")
    expect(row.get_by_role("textbox")).to_have_value("Lives in Busan")
