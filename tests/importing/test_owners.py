import io
import json

import pytest
from openpyxl import Workbook

from tests.client import Api, work
from tests.exporting.conftest import download
from tests.importing.test_console import upload
from tests.importing.test_readers import read, zipped

C1 = {"customer": "c-1"}
TRIPLE = {"subject": "n:a", "relationship": "to", "object": "n:b"}


def lines(rows):
    return "\n".join(map(json.dumps, rows))


def dump(rows):
    return json.dumps({"results": rows})


def table(header):
    return lambda rows: "\n".join([header, *rows])


def workbook(rows):
    book = Workbook()
    for row in [["scope.Member", "content"], *rows]:
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def notes(rows):
    return zipped({f"{number}.md": text for number, text in enumerate(rows)})


def fact(**fields):
    return {"content": "Hums", **fields}


def memory(**fields):
    return {"id": "a", "memory": "Hums", "hash": "h", **fields}


@pytest.mark.parametrize(
    ("save", "owned", "ownerless"),
    [
        (lines, fact(customer="c-1"), fact()),
        (lines, fact(scope=C1), fact(scope=None)),
        (lines, fact(scope=C1), fact(scope={"agent": "desk"})),
        (lines, fact(scope=C1), fact(shared=False)),
        (lines, fact(scope={"user": "u"}), fact(agent="desk")),
        (lines, fact(scope={"shop": "s", "member": "m"}), fact(scope={"shop": "s"})),
        (lines, fact(scope=C1 | {"tenant": "t"}), fact(scope=C1)),
        (lines, TRIPLE | C1, TRIPLE),
        (lines, {"entity": "n:a", "scope": C1}, {"entity": "n:b"}),
        (dump, memory(user_id="u"), memory()),
        (dump, memory(user_id="u"), memory(user_id=None, agent_id="desk")),
        (dump, memory(user_id="u"), memory(app_id="shop")),
        (dump, memory(run_id="r"), memory()),
        (table("scope,content"), "customer=c-1,Hums", ",Hums"),
        (table("scope.Member,content"), "m-1,Hums", " ,Hums"),
        (table("scope.customer,scope.agent,content"), "c-1,desk,Hums", ",desk,Hums"),
        (table("scope.shop,Customer,content"), "s,c-1,Hums", "s,,Hums"),
        (table("scope,Customer,content"), "{},c-1,Hums", "{},,Hums"),
        (workbook, ["m-1", "Hums"], [None, "Hums"]),
        (notes, "---\ncustomer: c-1\n---\nHums", "Hums"),
    ],
)
def test_a_row_that_lacks_its_owner_is_rejected_wherever_it_stands(save, owned, ownerless):
    for kept, cause in (read(save([owned, ownerless])), reversed(read(save([ownerless, owned])))):
        assert kept["scope"]
        assert "would see it" in cause
    assert all(isinstance(row, dict) for row in read(save([owned, ownerless]), allow_shared=True))


@pytest.mark.parametrize("owned", [fact(customer="c-1", date="soon"), fact(scope="c-1")])
def test_a_rejected_row_still_shows_that_the_file_has_owners(owned):
    assert "no owner" in read(lines([owned, fact()]))[1]


@pytest.mark.parametrize(
    "text",
    [
        lines([fact(), fact(agent="desk")]),
        lines([fact(scope=C1), fact(scope={}), fact(shared=True), fact(agent="desk", shared="yes")]),
        lines([fact(scope=C1), fact(scope=C1 | {"agent": "desk"}), fact(scope={"team": "blue"})]),
        dump([memory(user_id="u"), memory(user_id="u", app_id="shop"), memory(run_id="r", app_id="shop")]),
        "scope.customer,content\n,Opens at nine",
        "scope,content\ncustomer=c-1,Hums\n{},Opens at nine",
        "고객,내용,공유\nc-1,콧노래를 부름,\n,아홉 시에 엶,예",
    ],
)
def test_rows_that_are_shared_on_purpose_or_have_an_owner_go_in(text):
    assert [row for row in read(text) if isinstance(row, str) or "shared" in row] == []


def test_another_label_does_not_make_up_for_a_lost_customer():
    rows = [fact(scope=C1 | {"shop": "s"}), fact(scope={"shop": "s", "channel": "web"})]
    assert "lacks a scope label" in read(lines(rows))[1]


def test_an_unclear_mark_shares_nothing():
    assert "yes or no" in read(lines([fact(scope=C1), fact(shared="maybe")]))[1]


def test_the_console_rejects_an_ownerless_row_with_its_cause(console, api):
    text = lines([{"content": "Has diabetes"}, {"customer": "c-1", "content": "Likes tea"}])
    assert "The row has no owner" in upload(console, text).text
    started = upload(console, text, start="on")
    work()
    assert "The row has no owner" in console.get(started.url).text
    assert api.contents() == ["Likes tea"]


@pytest.mark.parametrize("format", ["csv", "markdown", "jsonl"])
def test_an_export_comes_back_with_every_scope(console, api, format):
    scopes = [{}, {"agent": "desk"}, C1, C1 | {"shop": "s"}, {"shop": "s"}, {"app": "chat"}]
    source, copy = (
        Api(api.key, api.post("/spaces", {"slug": each, "form": "wiki"})["slug"]) for each in "ab"
    )
    for number, scope in enumerate(scopes):
        source.write(f"Note {number}", scope=scope)
    file = io.BytesIO(download(source, format=format))
    file.name = "export"
    console.post("/spaces/b/import", {"file": file, "start": "on"})
    work()
    assert {each["content"]: each["scope"] for each in copy.all("facts")} == {
        f"Note {number}": scope for number, scope in enumerate(scopes)
    }
