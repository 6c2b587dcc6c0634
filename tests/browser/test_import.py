from playwright.sync_api import expect

from tests.client import work


def test_an_operator_matches_a_column_imports_and_undoes(visit, api, operator):
    table = b"Name,Text,Date\nAna,Keeps a ferret,2025-07-04\nBo,Hums,01/02/2025\n"
    page = visit(operator, "/spaces/support/import")
    page.get_by_label("File").set_input_files({"name": "calls.csv", "mimeType": "text/csv", "buffer": table})
    expect(page.get_by_role("button", name="Import")).to_be_disabled()
    page.get_by_label("Name").select_option("scope.customer")
    expect(page.locator("#preview .chip")).to_have_text("customer Ana")
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".job")).to_contain_text("Queued")
    work()
    page.get_by_role("button", name="Undo").wait_for()
    assert api.contents() == ["Keeps a ferret"]
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#report")).to_contain_text("Undone")
    assert api.contents() == []


def test_choosing_a_column_by_keyboard_keeps_the_focus(visit, operator):
    table = b"Name,Text\nAna,Keeps a ferret\n"
    page = visit(operator, "/spaces/support/import")
    page.get_by_label("File").set_input_files({"name": "calls.csv", "mimeType": "text/csv", "buffer": table})
    menu = page.get_by_label("Name")
    menu.focus()
    page.keyboard.type("Cu")
    expect(page.locator("#preview .chip")).to_have_text("customer Ana")
    expect(menu).to_be_focused()
