"""One JSON document: an array, an object that holds arrays (as mem0's dumps do), or a single record."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace
from typing import IO, Any

import ijson

from memory_admin.files.importing.readers.jsonl import Members, record
from memory_admin.files.importing.readers.text import decoded, json_encoding
from memory_admin.files.importing.rows import BadValue, Rows, UnreadableFile
from memory_admin.files.importing.wording import gettext as _

LISTS = ("entities", "results", "memories", "facts", "notes", "items", "data", "relations", "triples")
PAGING = ("count", "total", "next", "previous")


def read(file: IO[bytes], encoding: str = "") -> Rows:
    """What stands beside the arrays, such as a `user_id`, is said of every record in them."""
    encoding = encoding or json_encoding(file)
    with _utf8(file, encoding) as stream:
        prefixes, beside = _outline(stream)
    if not prefixes:
        yield record(1, beside)
        return
    common = {key: value for key, value in beside.items() if key not in PAGING}
    numbers = count(1)
    for prefix in prefixes:
        with _utf8(file, encoding) as stream:
            for item in ijson.items(stream, prefix, use_float=True, map_type=Members):
                yield record(next(numbers), _within(common, item))


def _within(common: dict[str, Any], item: Any) -> Any:
    if not isinstance(item, dict):
        return item
    merged = common | {key: value for key, value in item.items() if value is not None or key not in common}
    if isinstance(common.get("scope"), dict) and isinstance(item.get("scope"), dict):
        merged["scope"] = common["scope"] | item["scope"]
    return merged


def _outline(stream: Any) -> tuple[list[str], dict[str, Any]]:
    """Where the records are, and the rest of the outer object."""
    lists, rest = set(), ijson.ObjectBuilder()
    for prefix, event, value in ijson.parse(stream, use_float=True):
        if (prefix, event) == ("", "start_array"):
            return ["item"], {}
        if event == "start_array" and prefix in LISTS:
            lists.add(prefix)
        elif prefix.partition(".")[0] not in lists:
            rest.event(event, value)
    return [f"{name}.item" for name in LISTS if name in lists], rest.value


@contextmanager
def _utf8(file: IO[bytes], encoding: str) -> Iterator[Any]:
    with decoded(file, encoding) as text:
        try:
            yield SimpleNamespace(read=lambda size: text.read(size).encode())
        except BadValue as error:
            raise UnreadableFile(f"{error} ({error.quote})") from error
        except ijson.JSONError as error:
            cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
            raise UnreadableFile(_("The file is not JSON: %s") % " ".join(cause.split())) from error
