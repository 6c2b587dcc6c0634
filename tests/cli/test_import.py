import json
import subprocess
import sys

import pytest

from memory_admin.cli.client import Client

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("server")]


@pytest.fixture
def orders(tmp_path):
    file = tmp_path / "orders.jsonl"
    facts = ({"content": f"Order {n} was refunded", "scope": {"user": f"u{n % 9}"}} for n in range(230))
    file.write_text("".join(f"{json.dumps(fact)}\n" for fact in facts))
    return file


def test_a_file_of_several_chunks_is_listed_in_full_and_undone_as_one(run, ask, contents, orders):
    result = ask("import", orders)
    assert (result["outcomes"], result["rejected"]) == ({"created": 230}, [])
    assert len(set(contents())) == 230
    assert len(contents("--limit 205")) == 205
    assert len(run("list --space support").stdout.splitlines()) == 1 + 230
    assert run("import --space support", orders).stdout == "orders.jsonl: 230 seen.\n"
    run("undo", result["event"])
    assert contents() == []


def test_an_interrupted_import_is_finished_by_running_it_again(run, ask, orders, monkeypatch):
    call = Client.call

    def interrupt_second_chunk(client, method, path, body):
        if body["rows"][0]["line"] > 1:
            raise KeyboardInterrupt
        return call(client, method, path, body)

    with monkeypatch.context() as patch:
        patch.setattr(Client, "call", interrupt_second_chunk)
        result = run("import --space support", orders, exit_code=1)
    assert "orders.jsonl: 200 created. To undo" in result.stdout
    assert "Stopped after line 200" in result.stderr
    assert ask("import", orders)["outcomes"] == {"seen": 200, "created": 30}


def test_bad_rows_are_named_and_the_rest_are_kept(run, ask, contents, tmp_path):
    file = tmp_path / "facts.jsonl"
    file.write_text(
        '{"content": "Has a dog"}\n\n{"content": "Hi", "importance": 7}\n{oops\n', encoding="utf-16"
    )
    result = run("import --space support", file, exit_code=1)
    from_server, from_reader = result.stderr.splitlines()
    assert from_server.startswith("Line 3: ")
    assert "importance" in from_server.lower()
    assert from_reader.startswith("Line 4: The line is not JSON")
    assert "1 created, 2 rejected" in result.stdout
    assert contents() == ["Has a dog"]
    assert [row["line"] for row in ask("import", file, exit_code=1)["rejected"]] == [3, 4]


def test_a_missing_space_says_how_to_create_it(run, orders):
    assert "memory-admin create-space sales" in run("import --space sales", orders, exit_code=1).stderr


def test_an_empty_file_is_reported(run, tmp_path):
    (tmp_path / "empty.jsonl").write_text("\n")
    assert "holds no rows" in run("import --space support", tmp_path / "empty.jsonl", exit_code=1).stderr


def test_a_pipe_is_imported_and_listed_without_loading_django_or_a_model():
    program = """
import sys
from memory_admin.cli import main
main(["import", "-", "--space", "support"], standalone_mode=False)
main(["list", "--space", "support"], standalone_mode=False)
print(sorted({"django", "ctranslate2", "numpy"} & set(sys.modules)))
"""
    result = subprocess.run(
        [sys.executable, "-c", program], input='{"content": "Has a dog"}', capture_output=True, text=True
    )
    assert result.stdout.endswith("Has a dog\n[]\n"), result.stderr


def test_a_column_that_is_not_understood_stops_the_import_until_it_is_mapped(run, ask, contents, tmp_path):
    (file := tmp_path / "calls.csv").write_text("Name,Text\nAna,Has a dog\n")
    assert '--column "Name=scope.customer"' in run("import --space support", file, exit_code=1).stderr
    assert contents() == []
    ask("import --column Name=scope.customer", file)
    assert ask("list")["items"][0]["scope"] == {"customer": "Ana"}


def test_a_folder_of_notes_is_imported(ask, tmp_path):
    (tmp_path / "Hours.md").write_text("Opens at nine")
    ask("import", tmp_path)
    assert [(note["summary"], note["kind"]) for note in ask("list")["items"]] == [("Hours", "note")]


def test_an_ownerless_row_is_rejected_though_the_first_owner_is_chunks_later(run, ask, contents, tmp_path):
    file = tmp_path / "facts.jsonl"
    file.write_text('{"content": "Has diabetes"}\n' * 201 + '{"customer": "c-1", "content": "Likes tea"}')
    assert "Line 1: The row has no owner" in run("import --space support", file, exit_code=1).stderr
    assert contents() == ["Likes tea"]
    assert ask("import --allow-shared", file)["rejected"] == []
    assert ask("list")["items"][1]["scope"] == {}
