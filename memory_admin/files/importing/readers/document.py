"""One JSON document: an array, an object that holds arrays (as mem0's dumps do), or a single record."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import IO, Any

import ijson

from memory_admin.files.importing.readers.jsonl import Members, record
from memory_admin.files.importing.readers.text import decoded, json_encoding
from memory_admin.files.importing.rows import BadValue, Notice, Records, UnreadableFile
from memory_admin.files.importing.wording import gettext as _

LISTS = ("entities", "results", "memories", "facts", "notes", "items", "data", "relations", "triples")
TOTALS = ("count", "total", "total_count")
MORE = ("next", "next_cursor", "has_more")
PAGING = (*TOTALS, *MORE, "previous", "page", "page_size")
GRAPH = ("entities.item", "relations.item")


def read(file: IO[bytes], encoding: str = "") -> Records:
    """What stands beside the arrays, such as a `user_id`, is said of every record in them."""
    encoding = encoding or json_encoding(file)
    with _utf8(file, encoding) as stream:
        prefixes, beside = _outline(stream)
    if not prefixes:
        yield record(1, beside)
        return
    common = {key: value for key, value in beside.items() if key not in PAGING}
    sizes = Counter[str]()
    for prefix in prefixes:
        with _utf8(file, encoding) as stream:
            for item in ijson.items(stream, prefix, use_float=True, map_type=Members):
                sizes[prefix] += 1
                yield record(sizes.total(), _within(common, item))
    # mem0 counts its memories, and not the graph beside them.
    held = sum(size for prefix, size in sizes.items() if prefix not in GRAPH) or sizes.total()
    if shortfall := _shortfall(beside, held):
        remedy = _("Fetch every page (page=1, 2, … until “next” is null) and import each.")
        yield Notice(f"{shortfall} {remedy}")


def _shortfall(beside: dict[str, Any], held: int) -> str:
    total = max((beside[key] for key in TOTALS if type(beside.get(key)) is int), default=0)
    if total > held:
        message = _("The file holds %(held)d of %(total)d records. Missing: %(missing)d.")
        return message % {"held": held, "total": total, "missing": total - held}
    return _("The file is one page, and more records follow it.") if any(map(beside.get, MORE)) else ""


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
