import codecs
import csv
import io
from zipfile import ZipFile

import yaml

from tests.client import Api
from tests.exporting.conftest import ANA, download, triple


def test_csv_has_every_fact_and_nothing_a_spreadsheet_would_run(api):
    formulas = ["=1+1", "+82 10", "-3 degrees", "@sum", "\tTabbed", "\rReturned", " =A1", "'=quoted"]
    api.write_all(formulas, scope={"customer": "=ana"}, metadata={"city": "서울"})
    api.exclude(api.write('Said "hi",\nthen left', scope={"agent": "00417"}))
    api.post("triples", {"triples": [triple("n:a", "to", "n:b")]})
    data = download(api, format="csv")
    assert data.count(codecs.BOM_UTF8) == 1
    *risky, excluded, edge = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    assert " ".join(edge) == (
        "content summary kind importance key run observed_at expires_at state times_written times_reused id "
        "scope.agent scope.customer metadata subject relationship object shared sensitive matter due_on ends_on"
    )
    assert [row["content"] for row in risky] == [f"'{each}" for each in formulas]
    assert (risky[0]["scope.customer"], risky[0]["metadata"]) == ("'=ana", '{"city": "서울"}')
    assert (excluded["content"], excluded["state"]) == ('Said "hi",\nthen left', "excluded")
    assert (edge["subject"], edge["relationship"], edge["object"]) == ("n:a", "to", "n:b")
    assert api.send("GET", "export", format="csv")["Content-Length"] == str(len(data))


def test_a_wiki_exports_its_live_notes_under_safe_and_distinct_names(api):
    api.post("/spaces", {"slug": "wiki", "form": "wiki"})
    wiki = Api(api.key, "wiki")
    titles = ["Hours", "hours", "../../up: a\n---", "???", "환불 규정"]
    for number, title in enumerate(titles):
        wiki.write(f"Note {number}\n\n---\nMore", summary=title, scope=ANA, metadata={"code": "007"})
    wiki.exclude(wiki.write("Gone"))
    folder = ZipFile(io.BytesIO(download(wiki, format="markdown")))
    names = folder.namelist()
    assert [name.rpartition("-")[0] for name in names] == ["hours", "hours", "up-a", "note", "환불-규정"]
    assert len(set(names)) == len(titles)
    notes = [folder.read(name).decode().removeprefix("---\n").split("\n---\n", 1) for name in names]
    fronts = [yaml.safe_load(front) for front, _body in notes]
    assert [front["title"] for front in fronts] == titles
    assert fronts[0] == {"title": "Hours", "scope": ANA, "importance": 0.5, "metadata": {"code": "007"}}
    assert notes[0][1] == "\nNote 0\n\n---\nMore\n"
    assert "only a wiki" in api.get("export", format="markdown", status=422)["detail"]


def test_the_settings_page_offers_a_download(console, space):
    assert 'action="/api/v1/spaces/support/export"' in console.get("/spaces/support/settings").text
    response = console.get("/api/v1/spaces/support/export?format=jsonl&scope=")
    assert response["Content-Disposition"] == 'attachment; filename="support.jsonl"'
