import io
import json
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from memory_admin.files.importing import dates, matching, sources
from memory_admin.files.importing.rows import BadValue, Options, Row, UnreadableFile

DAY = "2025-07-04T00:00:00"
FACT = {
    "scope": {"customer": "0072"},
    "content": "포장을 줄여 달라고 함",
    "importance": 0.9,
    "observed_at": DAY,
}


def read(data, name="file", **choices):
    options = Options(**choices)
    source = sources.open_file(io.BytesIO(data.encode() if isinstance(data, str) else data), name, options)
    rows = matching.rows(source, options, matching.survey(source, options))
    return [row.fact if isinstance(row, Row) else row.cause for row in rows]


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("scope.customer,content,importance,observed_at\n0072,%s,0.9,2025-07-04", "utf-8"),
        ("Customer ID; Text ;IMPORTANCE;Date\r\n\r\n0072;%s;0,9;4 July 2025\r\n", "utf-8-sig"),
        ("상담 기록\n\n고객\t내용\t중요도\t날짜\n0072\t%s\t90%%\t2025년 7월 4일\n", "cp949"),
        ('[{"user_id": "0072",\n"text": "%s", "importance": 0.9, "date": "2025.07.04"}]', "utf-16"),
        ('{"user_id": "0072", "facts": [{"text": "%s", "importance": 0.9, "date": "20250704"}]}', "utf-8"),
    ],
)
def test_a_fact_reads_the_same_however_it_was_saved(text, encoding):
    assert read((text % FACT["content"]).encode(encoding)) == [FACT]


def test_a_workbook_keeps_the_zeros_that_it_shows():
    book = Workbook()
    book.active.append(["고객", "내용", "중요도", "날짜"])
    book.active.append([72, FACT["content"], 0.9, date(2025, 7, 4)])
    book.active["A2"].number_format = "0000"
    book.save(data := io.BytesIO())
    assert read(data.getvalue()) == [FACT]


def test_a_date_is_never_guessed():
    assert dates.moment("04/07/2025", "dmy") == DAY
    assert dates.moment("2025. 7. 4. 오전 9:00 KST") == f"{DAY}+00:00"
    for text in ("04/07/2025", "July 4", "45000"):
        with pytest.raises(BadValue):
            dates.moment(text)


def test_an_empty_customer_is_shared_only_on_request():
    assert "everyone would see" in read("Customer,Text\n,Has a dog")[0]
    assert read("Customer,Text\n,Has a dog", allow_shared=True) == [{"content": "Has a dog"}]


def test_a_mem0_memory_of_a_run_is_not_shared():
    dump = {"results": [{"id": "a", "memory": "Is late", "user_id": None, "run_id": "r1"}]}
    assert read(json.dumps(dump)) == [{"content": "Is late", "run": "r1", "scope": {"run": "r1"}}]


def test_an_exported_row_loses_its_apostrophe_and_a_dead_one_stays_out():
    live, dead = read("content,state,times_written,id\n'=1+1,live,3,7\nIs a VIP,excluded,1,8")
    assert live == {"content": "=1+1"}
    assert "not live" in dead


def test_notes_take_their_scope_from_front_matter():
    notes = {"a.md": "---\ncustomer: 0072\n---\n# Diet\nNo nuts", "b.md": "---\nscope: [\n---\nHi", ".x": ""}
    note, broken = read(zipped(notes))
    assert (note["summary"], note["scope"]) == ("Diet", {"customer": "0072"})
    assert "not valid YAML" in broken


@pytest.mark.parametrize(
    ("text", "cause"),
    [('content\n"Open\nNext', "check its quotes"), ("Customer: c-1\ntext,kind\nHi,fact", "whose")],
)
def test_a_table_that_would_be_misread_is_refused(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(text)


def test_a_zip_bomb_is_refused():
    with pytest.raises(UnreadableFile, match="times its size"):
        read(zipped({"a.md": bytes(40_000_000)}))
