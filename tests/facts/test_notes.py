import pytest

HOURS = "Opens at nine.\n\nCloses at five."


@pytest.fixture(autouse=True)
def wiki(space):
    space.form, space.supersede_on_conflict = "wiki", True
    space.save()


def test_a_persons_note_is_never_folded_superseded_merged_or_rewritten(api, agent, space):
    space.accesses.update(shared_writes=True)
    notes = [
        "Sunday delivery is available",
        "Sunday delivery is available",
        "Sunday delivery is not available",
    ]
    first, *_ = api.write_all(notes)
    agent.write("Sunday delivery is not available")
    api.consolidate()
    agent.replace(first, "Rewritten", status=403)
    agent.exclude(first, status=403)
    assert api.contents()[:3] == notes
    assert (first["kind"], {reason for reason, *_ in api.reviews()}) == ("note", {"duplicate", "conflict"})


def test_saving_over_someone_elses_edit_shows_both_first(api, console):
    note = api.write(HOURS, summary="Hours")
    theirs = api.replace(note, HOURS.replace("nine", "ten"), summary="Hours")
    mine = {"summary": "Hours", "content": "Opens at dawn.\r\n\r\nCloses at five."}
    page = console.post(f"/spaces/support/notes/{note['id']}/edit", mine | {"replaces": note["version"]}).text
    assert "<del>ten</del><ins>dawn</ins>" in page
    assert api.contents() == [theirs["content"]]
    console.post(f"/spaces/support/notes/{note['id']}/edit", mine | {"replaces": theirs["version"]})
    assert api.recall("dawn") == [HOURS.replace("nine", "dawn")]


def test_history_shows_differences_and_restores_a_version(api, console):
    note = api.write(HOURS, summary="Hours")
    api.replace(note, HOURS.replace("five", "six"), summary="Hours")
    assert "<del>five</del><ins>six</ins>" in console.get(f"/spaces/support/notes/{note['id']}/history").text
    console.post(f"/spaces/support/notes/{note['id']}/history/{note['version']}")
    assert api.contents() == [HOURS]


def test_markdown_runs_no_script_and_loads_no_image(api, console):
    content = "**Bold** <script>alert(1)</script> [x](javascript:alert(1)) ![x](https://example.com/x.png)"
    preview = console.post("/spaces/support/notes/preview", {"content": content}).text
    assert "<strong>Bold</strong> &lt;script&gt;" in preview
    assert 'href="javascript' not in preview
    assert "<img" not in preview
    api.write(content, summary="Tricks")
    assert "<script>alert" not in console.get("/spaces/support/notes").text
