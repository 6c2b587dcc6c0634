import pytest
from playwright.sync_api import expect

TRIPLES = [
    ("customer:ann", "works_at", "company:acme"),
    ("customer:bo", "works_at", "company:acme-inc"),
    ("order:1", "belongs_to", "customer:ann"),
    ("order:1", "shipped_to", "customer:bo"),
]
ENTITIES = [
    {"entity": "company:acme", "name": "Acme", "attributes": {"plan": "gold"}},
    {"entity": "company:acme-inc", "name": "Acme <b>Inc</b>", "attributes": {"plan": "trial"}},
    {"entity": "customer:ann", "name": "김하늘"},
    {"entity": "customer:bo", "name": "Bo"},
    {"entity": "order:1", "name": "Order 1"},
]
# A canvas has no elements to locate, so these ask Cytoscape where it drew things.
POSITIONS = "canvas => Object.fromEntries(canvas._cyreg.cy.nodes().map(n => [n.id(), n.renderedPosition()]))"
MIDPOINT = "(canvas, name) => canvas._cyreg.cy.edges(`[name = '${name}']`).renderedMidpoint()"


@pytest.fixture
def accounts(api):
    api.configure(form="graph")
    api.post("entities", {"entities": ENTITIES})
    add(api, TRIPLES)


def add(api, triples, scope=None):
    rows = [{"subject": s, "relationship": r, "object": o} for s, r, o in triples]
    api.post("triples", {"triples": rows, "scope": scope})


def stored(api):
    return {
        (each["subject"], each["relationship"], each["object"]) for each in api.post("graph", {})["edges"]
    }


def test_an_operator_merges_unmerges_and_excludes_on_a_canvas_that_holds_still(
    visit, api, operator, accounts
):
    page = visit(operator, "/spaces/support/graph")
    canvas, count, details = (page.locator(each) for each in ("#canvas", "#count", "#details"))
    expect(count).to_have_text("Showing 5 of 5")
    places = canvas.evaluate(POSITIONS)

    def without(entity):
        return {each: place for each, place in places.items() if each != entity}

    canvas.click(position=places["company:acme"])
    canvas.click(position=places["company:acme-inc"], modifiers=["Shift"])
    page.get_by_role("button", name="Merge", exact=True).click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("radio", name="Acme <b>Inc</b>").check()
    expect(dialog.locator("del")).to_have_text("gold")
    dialog.get_by_role("radio", name="Acme company:acme").check()
    expect(dialog.locator("del")).to_have_text("trial")
    dialog.get_by_role("button", name="Merge").click()
    expect(count).to_have_text("Showing 4 of 4")
    assert ("customer:bo", "works_at", "company:acme") in stored(api)
    assert canvas.evaluate(POSITIONS) == without("company:acme-inc")

    details.get_by_role("button", name="Unmerge").click()
    expect(count).to_have_text("Showing 5 of 5")
    assert stored(api) == set(TRIPLES)
    assert canvas.evaluate(POSITIONS) == places

    canvas.click(position=places["customer:ann"])
    expect(details.locator("h2")).to_have_text("김하늘")
    page.keyboard.press("Delete")
    expect(count).to_have_text("Showing 4 of 4")
    assert stored(api) == {TRIPLES[1], TRIPLES[3]}
    assert canvas.evaluate(POSITIONS) == without("customer:ann")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".toast")).to_contain_text("Undone")
    assert stored(api) == set(TRIPLES)
    assert canvas.evaluate(POSITIONS) == places

    canvas.click(position=canvas.evaluate(MIDPOINT, "shipped_to"))
    expect(details.locator("h2")).to_have_text("shipped_to")
    page.keyboard.press("Delete")
    expect(page.locator(".toast")).to_contain_text("Excluded “Order 1 → shipped_to → Bo”")
    assert stored(api) == set(TRIPLES[:3])
    assert canvas.evaluate(POSITIONS) == places


def test_an_operator_does_the_same_by_keyboard(visit, api, operator, accounts):
    page = visit(operator, "/spaces/support/graph")
    count, details, toast = (page.locator(each) for each in ("#count", "#details", ".toast"))
    expect(count).to_have_text("Showing 5 of 5")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("l", "Space", "ArrowDown", "Space", "p")
    expect(details.locator("li")).to_have_count(4)
    press("m")
    expect(page.get_by_role("dialog").locator("del")).to_have_text("trial")
    press("Delete", "Enter")
    expect(toast).to_contain_text("Merged into “Acme”")
    press("d")
    expect(details.get_by_role("button", name="Unmerge")).to_be_visible()
    press("Tab", "Enter")
    expect(toast).to_contain_text("Unmerged")
    assert stored(api) == set(TRIPLES)

    press("/")
    page.keyboard.type("Bo")
    press("Enter")
    expect(details.locator("h2")).to_have_text("Bo")
    page.wait_for_url("**/graph?entity=customer%3Abo")
    page.go_back()
    expect(details.locator("h2")).to_have_text("Acme")
    press("Delete")
    expect(count).to_have_text("Showing 4 of 4")
    assert stored(api) == set(TRIPLES[1:])
    press("u")
    expect(count).to_have_text("Showing 5 of 5")
    assert stored(api) == set(TRIPLES)


def test_a_link_opens_a_large_graph_around_its_entity_and_expands_in_batches(visit, api, operator):
    api.configure(form="graph")
    page = visit(operator, "/spaces/support/graph")
    expect(page.get_by_text("memory-admin import triples.csv --space support")).to_be_visible()

    add(api, [(f"order:{number}", "sold_by", "shop:main") for number in range(90)])
    page.goto("/spaces/support/graph?entity=shop:main")
    expect(page.locator("#details")).to_contain_text("20 of 90 shown")
    page.get_by_role("button", name="Expand").click()
    expect(page.locator(".toast")).to_contain_text("Added 20. Expand again for more.")
    expect(page.locator("#count")).to_have_text("Showing 41 of 91")

    page.locator("#legend").get_by_role("button", name="order").click()
    page.get_by_role("button", name="List").click()
    expect(page.get_by_role("checkbox")).to_have_count(1)


def test_delete_under_a_filter_leaves_what_the_filter_hides(visit, api, operator):
    api.configure(form="graph")
    api.post("entities", {"entities": ENTITIES[:1]})
    hidden = [("person:bo", "works_at", "company:acme"), ("order:1", "sold_by", "company:acme")]
    add(api, [("person:ann", "works_at", "company:acme"), hidden[1]], scope={"customer": "c-1"})
    add(api, hidden[:1], scope={"customer": "c-2"})
    page = visit(operator, "/spaces/support/graph?scope=customer%3Dc-1")
    expect(page.locator("#count")).to_have_text("Showing 3 of 3")
    page.locator("#legend").get_by_role("button", name="order").click()
    canvas = page.locator("#canvas")
    canvas.click(position=canvas.evaluate(POSITIONS)["company:acme"])
    expect(page.locator("#details h2")).to_have_text("Acme")
    page.keyboard.press("Delete")
    expect(page.locator(".toast")).to_contain_text("Edges excluded: 1. Still in use beyond this filter: Acme")
    expect(page.locator("#details")).not_to_contain_text("ann works at Acme")
    assert stored(api) == set(hidden)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".toast")).to_contain_text("Undone")
    assert len(stored(api)) == 3


def test_an_operator_adds_triples_from_an_empty_graph(visit, api, operator):
    page = visit(operator, "/spaces/support/graph")
    dialog, toast = page.get_by_role("dialog"), page.locator(".toast")
    page.get_by_role("button", name="Add a triple").dblclick()
    for label, text in {"Subject": "하늘", "Relationship": "works at", "Object": "org:acme"}.items():
        dialog.get_by_label(label).fill(text)
    dialog.get_by_label("Scope").fill("customer=c-1")
    page.keyboard.press("Enter")
    expect(dialog.locator(".errorlist")).to_contain_text("type:key")
    expect(dialog.get_by_label("Subject")).to_be_focused()
    dialog.get_by_label("Subject").fill("person:하늘")
    dialog.get_by_role("button", name="Add").dblclick()
    expect(toast).to_contain_text("Added “하늘 → works_at → acme”")
    assert [(each["scope"], each["times_written"]) for each in api.all("facts")] == [({"customer": "c-1"}, 1)]

    canvas = page.locator("#canvas")
    canvas.click(position=canvas.evaluate(POSITIONS)["person:하늘"])
    expect(page.locator("#details h2")).to_have_text("하늘")
    page.keyboard.press("a")
    expect(dialog.get_by_label("Scope")).to_have_value("customer=c-1")
    page.keyboard.type("likes")
    dialog.get_by_label("Object").fill("acm")
    expect(page.locator("#entities option")).to_have_attribute("value", "org:acme")
    dialog.get_by_label("Object").fill("food:tea")
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_have_text("Showing 3 of 3")

    page.keyboard.press("u")
    page.keyboard.press("u")
    expect(page.get_by_text("No triples yet")).to_be_visible()
    assert stored(api) == set()


def test_dragged_nodes_are_remembered_without_their_ids(visit, api, operator, accounts):
    page = visit(operator, "/spaces/support/graph")
    canvas, count = page.locator("#canvas"), page.locator("#count")
    places = POSITIONS.replace("renderedPosition", "position")
    expect(count).to_have_text("Showing 5 of 5")
    start = canvas.evaluate(POSITIONS)["customer:ann"]
    canvas.drag_to(canvas, source_position=start, target_position={"x": 30, "y": 30}, steps=5)
    kept = page.evaluate("new Promise(done => setTimeout(() => done(JSON.stringify(localStorage)), 50))")
    assert not any(word in kept for word in ("ann", "acme", "customer", "김하늘"))
    left = canvas.evaluate(places)

    add(api, [("order:2", "belongs_to", "customer:bo")])
    page.reload()
    expect(count).to_have_text("Showing 6 of 6")
    found = canvas.evaluate(places)
    assert all(found[entity] == pytest.approx(place, abs=1) for entity, place in left.items())
    page.get_by_role("button", name="Arrange automatically").click()
    assert page.evaluate("Object.values(localStorage)") == ["[]"]


def test_a_double_click_acts_once(visit, api, operator, accounts):
    api.post("entities/merge", {"into": "company:acme", "entities": ["company:acme-inc", "order:1"]})
    page = visit(operator, "/spaces/support/graph?entity=company:acme")
    toast, earlier = page.locator(".toast"), len(api.all("events"))

    def twice(root, name):
        # Slowly enough for the page to have changed before the second click.
        root.get_by_role("button", name=name, exact=True).first.dblclick(delay=200)

    twice(page, "Unmerge")
    expect(page.get_by_role("button", name="Unmerge")).to_have_count(1)
    page.get_by_role("button", name="List").click()
    page.get_by_role("checkbox", name="Bo customer:bo").check()
    twice(page, "Merge")
    twice(page.get_by_role("dialog"), "Merge")
    expect(toast).to_contain_text("Merged into")
    twice(page, "Exclude")
    expect(toast).to_contain_text("Excluded")
    twice(page, "Take back the last change")
    expect(toast).to_contain_text("Undone")
    verbs = [event["verb"] for event in api.all("events")[:-earlier]]
    assert verbs == ["undo", "exclude", "merge", "unmerge"]


def test_a_double_click_on_a_button_that_closes_keeps_the_selection(visit, operator, accounts):
    page = visit(operator, "/spaces/support/graph?entity=company:acme")
    page.get_by_role("button", name="List").click()
    page.get_by_role("checkbox", name="Bo customer:bo").check()
    page.get_by_role("button", name="Merge", exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    canvas = page.locator("#canvas").bounding_box()
    page.mouse.move(canvas["x"] + 4, canvas["y"] + canvas["height"] / 2)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_timeout(100)
    expect(page.get_by_role("checkbox", name="Bo customer:bo")).to_be_checked()
