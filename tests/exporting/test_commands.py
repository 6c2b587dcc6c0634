import json
import subprocess
import sys
from uuid import uuid4

import pytest

from memory_admin.files.exporting import dumping
from tests.conftest import at_once
from tests.exporting.conftest import ANA, as_file, download, lines_of

pytestmark = pytest.mark.usefixtures("server")


def test_1250_facts_of_one_customer_go_in_as_one_event_and_come_out(api, copy, run, tmp_path):
    api.write("Ordered", scope=ANA)
    header, fact, end = lines_of(download(api))
    write = fact["history"][0]
    # They share their words, so that only one text a chunk has to be embedded.
    facts = [
        fact | {"metadata": {"order": n}, "history": [write | {"fingerprint": str(uuid4())}]}
        for n in range(1250)
    ]
    (tmp_path / "in.jsonl").write_bytes(as_file([header, *facts, b"{oops", end]))
    answer = json.loads(run("import --space copy --json", tmp_path / "in.jsonl", exit_code=1).stdout)
    assert (answer["outcomes"], answer["rejected"][0]["line"]) == ({"created": 1250}, 1252)
    assert [event["id"] for event in copy.all("events", verb="import")] == [answer["event"]]
    run("export --space copy -o", tmp_path / "out.jsonl")
    exported = lines_of((tmp_path / "out.jsonl").read_bytes())[1:-1]
    assert [each["metadata"]["order"] for each in exported] == list(range(1250))


def test_a_cut_off_download_fails_and_leaves_the_last_export(run, tmp_path, monkeypatch):
    target = tmp_path / "support.jsonl"
    target.write_text("yesterday")
    monkeypatch.setattr(dumping, "stream", lambda contents: iter([b'{"memory_admin_archive":1}\n']))
    assert "cut off" in run("export --space support -o", target, exit_code=1).stderr
    assert "no space" in run("export --space missing -o", target, exit_code=1).stderr
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "yesterday")


def test_an_export_does_not_see_what_is_written_while_it_runs(api, monkeypatch):
    monkeypatch.setattr(dumping, "SEND_BYTES", 1)
    api.post("entities", {"entities": [{"entity": "n:a"}]})
    api.write("Was there before")
    blocks = api.send("GET", "export").streaming_content
    start = next(blocks)
    at_once(lambda: api.write("Came meanwhile"))
    rest = b"".join(blocks)
    assert (b"before" in start, b"before" in rest, b"meanwhile" in rest) == (False, True, False)


def test_export_writes_to_standard_output_without_loading_django(api):
    api.write("Likes tea")
    program = (
        "import sys; from memory_admin.cli import archive, main;"
        "main('export --space support --format csv'.split(), standalone_mode=False);"
        "assert 'django' not in sys.modules"
    )
    assert (
        b"Likes tea"
        in subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    )
