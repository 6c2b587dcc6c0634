import io
import json
import tracemalloc

import pytest

from memory_admin.files.importing.readers import jsonl
from memory_admin.files.importing.rows import CHUNK_BYTES, MAX_ROW_BYTES, Row, UnreadableFile, chunks

FIRST = {"content": "배송이 늦음 🙂"}
SECOND = {"content": "one\u2028two\x85three"}
LINES = [json.dumps(fact, ensure_ascii=False) for fact in (FIRST, SECOND)]


def read(data, encoding=""):
    return list(jsonl.read(io.BufferedReader(io.BytesIO(data)), encoding))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    text = newline.join(["", LINES[0], " \t", LINES[1]])
    assert read(text.encode(encoding)) == [Row(2, FIRST), Row(4, SECOND)]


def test_joined_files_may_each_have_a_byte_order_mark():
    assert read(b"".join(f"{line}\n".encode("utf-8-sig") for line in LINES)) == [
        Row(1, FIRST),
        Row(2, SECOND),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"content": "cut off', "Unterminated string starting at: column 13"),
        (b'{"content": "a"} {"content": "b"}', "Extra data"),
        (b'"Prefers e-mail"', "not a JSON object"),
        (b'{"content": "a", "content": "b"}', "appears more than once"),
        (b'{"importance": NaN}', "NaN"),
        (b'{"importance": 1e999}', "infinite"),
        (b'{"content": "\\ud83d"}', "surrogate pair"),
        ('{"content": "환불"}'.encode("cp949"), "not utf-8 text"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="deep"),
        pytest.param(b"x" * (MAX_ROW_BYTES * 2 + 5), "longer than 3 MB", id="long"),
        pytest.param(f'{{"content": "{"가" * 1_100_000}"}}'.encode(), "longer than 3 MB", id="long in bytes"),
    ],
)
def test_a_bad_line_is_named_and_its_neighbours_are_read(line, cause):
    before, rejection, after = read(b"\n".join([LINES[0].encode(), line, LINES[1].encode()]))
    assert (before, after) == (Row(1, FIRST), Row(3, SECOND))
    assert rejection.line == 2
    assert cause in rejection.cause


def test_a_legacy_encoding_is_read_when_named():
    assert read('{"content": "환불"}'.encode("cp949"), "cp949") == [Row(1, {"content": "환불"})]


def test_utf_16_that_is_cut_off_is_named():
    with pytest.raises(UnreadableFile, match="not all utf-16"):
        read(LINES[0].encode("utf-16")[:-1])


def test_chunks_are_bounded_in_rows_and_in_bytes():
    rows = [Row(line, {"content": "가" * (500_000 if line > 250 else 5)}) for line in range(1, 256)]
    groups = list(chunks(rows))
    assert [len(group) for group in groups] == [200, 52, 2, 1]
    assert all(sum(row.size for row in group) <= CHUNK_BYTES for group in groups)
    assert [row for group in groups for row in group] == rows


def test_memory_does_not_grow_with_the_file(tmp_path):
    file = tmp_path / "facts.jsonl"
    file.write_text((json.dumps({"content": "x" * 1000}) + "\n") * 10_000)
    tracemalloc.start()
    try:
        with file.open("rb") as stream:
            count = sum(len(chunk) for chunk in chunks(jsonl.read(stream)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert count == 10_000
    assert peak < file.stat().st_size / 5
