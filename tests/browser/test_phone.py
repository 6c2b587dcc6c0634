from playwright.sync_api import expect

from spaces.actions.keys import create_key

PHONE = {"width": 375, "height": 667}
LONG = "a_rather_long_name_that_cannot_be_broken_anywhere"


def test_a_tables_actions_are_in_view(visit, api, admin, space):
    create_key(None, LONG, "agent", [space], agent=LONG, pinned={"customer": "c-1"})
    api.call("PUT", f"/presets/{LONG}", {"top_k": 3})
    api.call("PUT", f"/attributes/{LONG}", {})
    page = visit(admin)
    page.set_viewport_size(PHONE)
    for path in ("/keys", "/presets", "/attributes", f"/agents/{LONG}/settings"):
        page.goto(path)
        controls = page.locator("td :is(button, input, select)")
        edges = controls.evaluate_all("all => all.map(each => each.getBoundingClientRect().right)")
        assert max(edges) < PHONE["width"], path


def test_a_nodes_details_open_in_view(visit, api, operator):
    api.post("triples", {"triples": [{"subject": "person:ann", "relationship": "at", "object": "org:acme"}]})
    page = visit(operator)
    page.set_viewport_size(PHONE)
    page.goto("/spaces/support/graph")
    expect(page.locator("#count")).to_have_text("Showing 2 of 2")
    canvas = page.locator("#canvas")
    canvas.click(position=canvas.evaluate("canvas => canvas._cyreg.cy.$id('org:acme').renderedPosition()"))
    expect(page.locator("#details h2")).to_have_text("acme")
    for part in ("#details", "#canvas", "#exclude"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
