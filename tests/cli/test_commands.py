import json

import pytest

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("server")]

ALICE = """--scope '{"user": "alice"}'"""
BOB = """--scope '{"user": "bob"}'"""


def test_a_written_fact_is_recalled_in_its_scope_only(run, ask):
    assert "created" in run(f"write --space support --content '배송이 늦어서 환불을 요청함' {ALICE}").stdout
    assert "배송이 늦어서 환불을 요청함" in run(f"recall --space support {ALICE} 환불").stdout
    assert len(ask(f"recall {ALICE} --query 환불")["items"]) == 1
    assert ask(f"recall {BOB} 환불") == {"items": []}
    assert "Without --scope" in run("recall --space support 환불").stderr


def test_write_passes_on_its_options(ask):
    fact = ask(
        "write --content 'Prefers e-mail' --kind preference --importance 0 --ttl-seconds 60 --summary E-mail",
        *("--metadata", '{"order": 7}', "--observed-at", "2026-03-06T08:30:00Z"),
    )
    assert (fact["kind"], fact["importance"], fact["summary"]) == ("preference", 0, "E-mail")
    assert fact["metadata"] == {"order": 7}
    assert fact["observed_at"].startswith("2026-03-06T08:30")
    assert fact["expires_at"]


def test_an_exclusion_is_logged_and_can_be_undone(run, ask, contents):
    fact = ask("write --content 'Is a VIP'")
    event = run("exclude --space support", fact["id"]).stdout.split()[-1]
    assert (contents(), contents("--state excluded")) == ([], ["Is a VIP"])
    _, row = run("log --space support --limit 1").stdout.splitlines()
    assert row.split()[0] == event
    run("undo", event)
    assert contents() == ["Is a VIP"]


def test_replace_keeps_the_id(ask, contents):
    fact = ask("write --content 'Lives in Daejeon'")
    assert ask("replace --content 'Lives in Ulsan'", fact["id"])["id"] == fact["id"]
    assert contents() == ["Lives in Ulsan"]


def test_expire_can_be_tried_first(run, ask, contents):
    ask(f"write --content 'Has a dog' {ALICE}")
    ask(f"write --content 'Has a cat' {BOB}")
    assert run(f"expire --space support {ALICE} --dry-run").stdout == "Would expire 1 fact.\n"
    assert len(contents()) == 2
    assert ask(f"expire {ALICE}")["count"] == 1
    assert contents() == ["Has a cat"]


def test_list_filters_by_scope(ask, contents):
    ask(f"write --content 'Has a dog' {ALICE}")
    ask(f"write --content 'Has a cat' {BOB}")
    assert contents(BOB) == ["Has a cat"]


def test_a_created_space_is_listed(run):
    run("create-space glossary --name 용어집")
    assert "용어집" in run("spaces").stdout
    assert {space["slug"] for space in json.loads(run("spaces --json").stdout)["items"]} == {
        "glossary",
        "support",
    }


def test_stored_text_is_shown_and_not_obeyed(run, ask, contents):
    text = "[bold]Hi[/red] :smile: \x1b[2J\x9b31m\u202e end"
    ask("write --content", text)
    assert r"[bold]Hi[/red] :smile: \u001b[2J\u009b31m\u202e end" in run("list --space support").stdout
    assert run("list --space support --json").stdout.isascii()
    assert contents() == [text]


def test_the_reason_for_a_refusal_is_shown(run):
    assert (
        "importance" in run("write --space support --content Hi --importance 7", exit_code=1).stderr.lower()
    )


def test_a_failed_list_prints_no_half_of_its_json(run):
    assert run("list --space nowhere --json", exit_code=1).stdout == ""


@pytest.mark.parametrize("fact_id", ["..", "", "1/../..", "1?x="])
def test_an_id_cannot_address_something_else(run, ask, contents, fact_id):
    ask("write --content 'Is a VIP'")
    run("exclude --space support", fact_id, exit_code=1)
    assert contents() == ["Is a VIP"]
