"""Files as other programs write them. The contents are invented."""

import io
import json

import pytest
from openpyxl import Workbook
from openpyxl.styles import PatternFill

from facts.models import Fact
from memory_admin.files.importing import dates, matching, sources
from memory_admin.files.importing.readers import workbook
from memory_admin.files.importing.rows import BadValue, Options
from tests.client import Api, tables_holding, work
from tests.exporting.conftest import download
from tests.importing.test_console import upload
from tests.importing.test_readers import read, zipped

VAULT = {
    "Books/Dune.md": "---\nauthor: Herbert\naliases: [Arrakis]\ncssclasses:\n  - wide\ntype: book\n---\nSand",
    "People/Ana.md": "---\nrelationship: friend\nstate: Ohio\nimportance: high\nkind: person\ntitle:\n---\n",
    "Templates/Day.md": "---\ndate: {{date}}\ncreated: <% tp.date.now() %>\nup: [[A]], [[B]]\n---\n# {{title}}",
    "Trip.md": f"---\ndate: 2025-07-04\ntitle: Jeju\nsummary: {'long ' * 50}\ncontent: photos\n---\nWindy",
    "Untitled.md": "",
    "photo.png": b"\x89PNG",
    ".obsidian/app.json": "{}",
}


def surveyed(data):
    file = io.BytesIO(data.encode() if isinstance(data, str) else data)
    return matching.survey(sources.open_file(file, "file", Options()), Options())


def imported(console, data, space="support"):
    file = io.BytesIO(data.encode() if isinstance(data, str) else data)
    file.name = "file"
    started = console.post(f"/spaces/{space}/import", {"file": file, "start": "on"})
    work()
    return console.get(started.url).text


def saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_an_obsidian_vault_imports_with_no_choices(console, api):
    assert "empty or are not notes: 2" in imported(console, zipped(VAULT))
    notes = {note["summary"]: note for note in api.all("facts")}
    assert {title: note["kind"] for title, note in notes.items()} == dict.fromkeys(
        ["Dune", "Ana", "{{title}}", "Jeju"], "note"
    )
    assert notes["Dune"]["metadata"] == {
        "author": "Herbert",
        "aliases": ["Arrakis"],
        "cssclasses": ["wide"],
        "type": "book",
    }
    assert "Ohio" in notes["Ana"]["content"]
    assert notes["{{title}}"]["metadata"]["date"] == "{{date}}"
    assert notes["Jeju"]["observed_at"].startswith("2025-07-04")


@pytest.mark.parametrize(
    "name", ["member_id", "patientName", "custmer", "Scop", "tenant", "고객명", "CUSTNO"]
)
def test_a_property_that_looks_like_an_owner_is_asked_about(name):
    assert surveyed(zipped({"a.md": f"---\n{name}: x-1\nscore: 3\n---\nHums"})).named(None) == [name]


def test_an_extra_column_beside_the_customer_is_metadata_and_the_report_says_so(console, api):
    report = imported(console, "Customer,Text,Remarks\nc-1,Hums,Loudly\n,Has asthma,c-2")
    assert "Kept in metadata: Remarks" in report
    assert "1 other column was kept in metadata" in report
    assert "The row has no owner" in report
    assert [fact["metadata"] for fact in api.all("facts")] == [{"Remarks": "Loudly"}]
    assert '<option value="" selected>Metadata' in upload(console, "Customer,Text,Remarks\nc-1,Hums,x").text


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("scope.customer,Text,Name\n,Hums,Ana", ["Name"]),
        ("agent,Text,Name\ndesk,Hums,Ana", ["Name"]),
        ("Customer,Text,Tenant ID,Customer name\nc-1,Hums,t,Ana", ["Tenant ID"]),
        ("User,Customer,Text\nkim,c-1,Hums", ["Customer"]),
        ("Customer,Remarks\nc-1,Hums", ["Remarks"]),
    ],
)
def test_a_column_that_might_be_the_owner_or_the_text_is_still_asked_about(text, unknown):
    assert surveyed(text).named(None) == unknown


def memory(id, text, **fields):
    usual = {"user_id": "u", "session_id": "s-1", "created_at": "2025-07-04T09:00:00-07:00"}
    return {"id": id, "memory": text, "replaced_by": None, "synthesized": False} | usual | fields


def test_a_replaced_mem0_memory_is_superseded_even_if_it_came_in_live_before(console, api):
    imported(console, json.dumps([memory("a", "Drinks only tea")]))
    dump = [
        memory("a", "Drinks only tea", replaced_by="b"),
        memory("b", "Has moved to cocoa", replaced_by="c"),
        memory("c", "Wants espresso"),
        memory("d", "Rents a flat", replaced_by="not in the file"),
    ]
    for _again in range(2):
        imported(console, json.dumps({"count": 4, "next": None, "results": dump}))
    assert set(Fact.objects.values_list("content", "status", "successor__content", "run")) == {
        ("Drinks only tea", "superseded", "Wants espresso", "s-1"),
        ("Has moved to cocoa", "superseded", "Wants espresso", "s-1"),
        ("Wants espresso", "live", None, "s-1"),
        ("Rents a flat", "superseded", None, "s-1"),
    }
    assert Fact.objects.count() == 4
    api.undo({"event": api.all("events", verb="import")[1]["id"]})
    assert api.contents() == ["Drinks only tea"]


def test_a_mem0_memory_of_a_session_is_not_shared():
    assert read(json.dumps([memory("a", "Is late", user_id=None, run_id=None)]))[0]["scope"] == {"run": "s-1"}


def test_a_short_dump_says_what_is_missing(console, space):
    page = {"results": [memory("a", "Hums")], "next": "https://mem0.invalid/?page=2&user_id=quokka"}
    report = imported(console, json.dumps(page | {"count": 250}))
    assert "Missing: 249. Fetch every page" in report
    assert tables_holding("quokka") == set()
    assert "more records follow" in surveyed(json.dumps(page)).notices[0]
    assert surveyed(json.dumps(page | {"count": 1, "next": None})).notices == []


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (1012345678, "000-0000-0000", "010-1234-5678"),
        (1012345678, r"0##\-####\-####", "010-1234-5678"),
        (2125550100, r"[<=9999999]###\-####;\(###\)\ ###\-####", "(212) 555-0100"),
        (5550100, r"[<=9999999]###\-####;\(###\)\ ###\-####", "555-0100"),
        (1001, '"c-"0', "c-1001"),
        (1001, r"[Blue]\c\-General", "c-1001"),
        ("17", '"c-"@', "c-17"),
        (1001, "#,##0.00_)", "1001"),
        (821012345678, "General", "821012345678"),
        (821010000000, "0.00E+00", None),
        (1234567890123450000, "0", None),
    ],
)
def test_an_id_in_a_workbook_is_read_as_shown(value, number_format, shown):
    book = Workbook()
    book.active.append(["Customer", "Text"])
    book.active.append([value, "Hums"])
    book.active["A2"].number_format = number_format
    (row,) = read(saved(book))
    assert row["scope"] == {"customer": shown} if shown else "lost digits" in row


def test_cells_that_have_only_a_colour_are_not_read():
    book = Workbook()
    book.active.append(["Customer", "Text"])
    book.active.append(["c-1", "Hums"])
    for place in ("XFD1", "A40000"):
        book.active[place].fill = PatternFill("solid", fgColor="FFFF00")
    with workbook._opened(io.BytesIO(saved(book))) as opened:
        assert list(workbook._lines(opened.active)) == [(1, ["Customer", "Text"]), (2, ["c-1", "Hums"])]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("8.2101E+11,Hums,", "lost digits"),
        ("1001.0,Hums,", "lost digits"),
        ("#N/A,Hums,", "missing id"),
        ("NULL,Hums,", "missing id"),
        ("c-1,Hums,2026030510", "seconds since 1970"),
        ("Total,1", "is a total"),
        ("합계,3건,", "is a total"),
        (",Total: 3 rows,", "is a total"),
    ],
)
def test_what_a_spreadsheet_did_to_a_row_is_named(line, cause):
    *kept, rejected = read(f"Customer,Text,Date\nTotal,Buys diesel,\n12e34,Total 35000,\n{line}")
    assert [row["scope"]["customer"] for row in kept] == ["Total", "12e34"]
    assert cause in rejected


def test_digits_are_a_date_only_where_they_read_one_way():
    assert dates.moment(1751587200) == "2025-07-04T00:00:00+00:00"
    assert dates.moment("202603051030") == dates.moment("20260305103000") == "2026-03-05T10:30:00"
    for text in ("2603051030", "20260305103", "0101234567"):
        with pytest.raises(BadValue):
            dates.moment(text)


def test_csv_comes_back_letter_for_letter(console, api):
    texts = ["'=quoted", " =x", "=x", "'plain", "''-1", "  indented ", "\tTab", "a\r\nb\rc\n", '"Q", r']
    customers = ["c-1 ", "c-1", " c-1", "'=c", "+82", "8.2E+11", "NULL", "Total", "007"]
    for text, customer in zip(texts, customers, strict=True):
        api.write(text, scope={"customer": customer})
    copy = Api(api.key, api.post("/spaces", {"slug": "copy"})["slug"])
    imported(console, download(api, format="csv"), "copy")
    back = {fact["scope"]["customer"]: fact["content"] for fact in copy.all("facts")}
    assert back == dict(zip(customers, texts, strict=True))


def test_csv_brings_back_what_decides_a_briefing(console, api):
    stated = [
        {"content": "We will send a new kettle", "matter": "promise", "due_on": "2031-01-02"},
        {"content": "Away at sea", "ends_on": "2031-03-04"},
        {"content": "Has lupus", "sensitive": True},
    ]
    api.post("facts/batch", {"facts": stated})
    copy = Api(api.key, api.post("/spaces", {"slug": "copy"})["slug"])
    imported(console, download(api, format="csv"), "copy")
    assert [
        {name: fact[name] for name in given} for fact, given in zip(copy.all("facts"), stated, strict=True)
    ] == stated
