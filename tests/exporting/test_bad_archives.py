import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from memory_admin.files.exporting import framing
from spaces.errors import Invalid
from tests.exporting.conftest import ANA, BO, as_file, download, lines_of, triple


@pytest.fixture
def lines(api):
    """The header, two entities, Ana's two facts and triple, Bo's fact, and the end."""
    api.write_all(["Likes tea", "Owns a bicycle"], scope=ANA)
    api.post("triples", {"scope": ANA, "triples": [triple("n:a", "to", "n:b")]})
    api.write("Plays chess", scope=BO)
    return lines_of(download(api))


def test_a_bad_line_is_named_with_its_cause_and_the_rest_go_in(lines, copy, load, monkeypatch):
    monkeypatch.setattr(framing, "LINE_BYTES", 5_000)
    _header, a, b, tea, bicycle, edge, chess, end = lines
    first = {fact["content"]: fact["history"][0]["fingerprint"] for fact in (tea, bicycle, chess)}
    fresh = edge | {"history": [edge["history"][0] | {"fingerprint": "0" * 32}]}
    follows = {"record": "succession", "scope": ANA, "state": "live", "fact": first["Likes tea"]}
    merge = {"record": "merge", "scope": ANA, "entity": "n:a"}
    bad = [
        (b"{oops", "not JSON"),
        (b"\xff", "not UTF-8"),
        (b"x" * 12_000, "longer than"),
        ([1], "record: must be one of"),
        (tea | {"importance": 7}, "importance"),
        (tea | {"scop": {}}, "scop"),
        (tea | {"scope": None}, "scope"),
        (tea | {"content": "Likes\x00"}, "U+0000"),
        (tea | {"content": "Likes coffee"}, "current write"),
        (tea | {"state": "expired"}, "expires_at"),
        (edge | {"scope": BO}, "cannot read"),
        (fresh | {"object": {"entity": "n:unknown", "scope": ANA}}, "no earlier line"),
        (follows | {"successor": first["Plays chess"]}, "in its scope"),
        (follows | {"successor": first["Likes tea"]}, "its own successor"),
        (merge | {"into": {"entity": "n:b", "scope": BO}}, "own scope or a shared one"),
        (merge | {"into": {"entity": a["entity"], "scope": b["scope"]}}, "part of itself"),
    ]
    event = load(as_file([*lines[:-1], *(line for line, _cause in bad), end]))
    rejections = event.detail["rejections"]
    assert [each["line"] for each in rejections] == list(range(8, 8 + len(bad)))
    for rejection, (_line, cause) in zip(rejections, bad, strict=True):
        assert cause in rejection["cause"]
    assert len(copy.contents()) == 4


def test_a_cut_off_newer_or_foreign_file_is_refused_whole(lines, copy, load):
    for data, cause in [
        (as_file(lines[:-1]), "cut off"),
        (as_file(lines)[:-40], "cut off"),
        (as_file([{"memory_admin_archive": 2}, *lines[1:]]), "format 2"),
        (as_file(lines[1:]), "not an archive"),
        (b"", "not an archive"),
    ]:
        with pytest.raises(Invalid, match=cause):
            load(data)
    assert copy.contents() == []


def test_a_wiki_takes_the_facts_and_refuses_the_graph(lines, api, load):
    api.post("/spaces", {"slug": "wiki", "form": "wiki"})
    detail = load(as_file(lines), "wiki").detail
    assert (detail["outcomes"], detail["rejected"]) == ({"created": 3}, 3)


def test_a_wholly_rejected_archive_is_not_called_imported(lines, copy, console):
    file = SimpleUploadedFile("all.jsonl", as_file([lines[0], lines[3] | {"importance": 7}, lines[-1]]))
    page = console.post("/spaces/copy/import", {"file": file, "start": "on"}, follow=True).text
    assert "Nothing was imported" in page
    assert "importance" in page
    assert "archive was imported" not in page
