import json

from django.core.files.uploadedfile import SimpleUploadedFile

from memory_admin.files.importing import staging
from memory_admin.models import StagedRow
from spaces.access import WRITERS, open_space
from spaces.models import Scope
from tests.client import tables_holding, work

TABLE = "customer,content,date\nc-1,Keeps a ferret,\nc-2,Rows on Sundays,\nc-1,Hums a lot,quokka\n"


def upload(console, text=TABLE, **fields):
    return console.post(
        "/spaces/support/import", {"file": SimpleUploadedFile("c-1", text.encode()), **fields}
    )


def test_a_preview_stores_nothing(console, space):
    assert "Keeps a ferret" in upload(console).text
    assert tables_holding("ferret") == set()


def test_an_import_reports_causes_only_and_adds_nothing_twice(console, api):
    for _ in range(2):
        started = upload(console, start="on")
        work()
    assert [fact["times_written"] for fact in api.all("facts")] == [1, 1]
    assert "not a whole date" in console.get(started.url).text
    assert tables_holding("quokka") == set()
    assert not StagedRow.objects.exists()


def test_an_unknown_column_stops_the_import(console, api):
    assert "Choose what to do with: Name" in upload(console, "Name,content\nAna,Hums", start="on").text
    work()
    assert api.contents() == []


def test_erasure_reaches_rows_that_are_waiting(console, api):
    upload(console, start="on")
    assert tables_holding("ferret")
    api.post("/customers/c-1/erase")
    assert tables_holding("ferret") == tables_holding("c-1") == set()
    work()
    assert api.contents() == ["Rows on Sundays"]


def test_erasure_reaches_waiting_triples_that_name_the_customer(console, api):
    rows = "subject,relationship,object\nCustomer:c-1,keeps,pet:ferret\norg:acme,employs,customer:c-1\n"
    upload(console, rows + "customer:c-2,keeps,pet:newt", start="on")
    assert tables_holding("ferret")
    api.post("/customers/c-1/erase")
    work()
    assert tables_holding("ferret") == tables_holding("c-1") == set()
    assert api.contents() == ["c-2 keeps newt"]


def test_rows_erased_while_they_are_being_written_stay_erased(console, api):
    upload(console, start="on")
    chunk = list(StagedRow.objects.order_by("id"))
    Scope.objects.filter(labels={"customer": "c-1"}).delete()
    assert staging.write(open_space(chunk[0].event.actor, "support", WRITERS), chunk[0].event_id, chunk) == 0
    assert tables_holding("ferret") == set()


def test_the_mcp_memory_file_imports_whole(console, api):
    lines = [
        {"type": "relation", "from": "Ana", "to": "Choir", "relationType": "sings in"},
        {"type": "entity", "name": "Ana", "entityType": "person", "observations": ["Hums"]},
    ]
    upload(console, "\n".join(map(json.dumps, lines)), start="on")
    work()
    assert sorted(api.contents()) == ["Ana sings in Choir", "Ana: Hums"]
    walk = api.post("traverse", {"start": "person:Ana", "path": ["sings_in"]})
    assert [item["entity"] for item in walk["items"]] == ["thing:Choir"]
