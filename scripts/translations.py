"""Bring the Korean catalogue up to date with the source and compile it, with no gettext programs."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parent.parent
PO = ROOT / "memory_admin/locale/ko/LC_MESSAGES/django.po"
MO = PO.with_suffix(".mo")
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
}
# Babel's own header holds dates and its version, which would change the files on every run.
HEADER = (
    "Language: ko\n"
    "MIME-Version: 1.0\n"
    "Content-Type: text/plain; charset=utf-8\n"
    "Content-Transfer-Encoding: 8bit\n"
    "Plural-Forms: nplurals=1; plural=0;\n"
)


class SteadyCatalog(Catalog):
    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [(name, value) for name, _, value in (line.partition(": ") for line in HEADER.splitlines())]


def templates() -> list[Path]:
    return sorted((ROOT / "templates").rglob("*.html"))


def sources() -> Iterator[tuple[Path, str]]:
    for package in sorted(ROOT.glob("*/migrations")):
        for path in sorted(package.parent.rglob("*.py")):
            if "gettext" in (code := path.read_text("utf-8")):
                yield path, code
    for path in templates():
        # The result keeps the HTML's indentation, which Python's tokenizer accepts only inside brackets.
        yield path, f"[{templatize(path.read_text('utf-8'), origin=str(path))}]"


def read() -> Catalog:
    with PO.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def updated(old: Catalog) -> Catalog:
    """Every string in the source, with its translation where `old` has one."""
    new = SteadyCatalog(locale="ko", header_comment="# Memory Admin in Korean.", fuzzy=False)
    for path, code in sources():
        for _line, text, _comments, context in extract("python", BytesIO(code.encode()), KEYWORDS):
            message = new.add(text, context=context, locations=[(path.relative_to(ROOT).as_posix(), None)])
            if known := old.get(text, context):
                message.string = known.string
                message.flags |= known.flags & {"fuzzy"}
    return new


def as_po(catalog: Catalog) -> bytes:
    pofile.write_po(file := BytesIO(), catalog, width=0, no_location=True, sort_output=True)
    return file.getvalue().rstrip() + b"\n"


def as_mo(catalog: Catalog) -> bytes:
    mofile.write_mo(file := BytesIO(), catalog)
    return file.getvalue()


def untranslated(catalog: Catalog) -> list[str]:
    return [
        f"{message.locations[0][0]}: {message.id!r}"
        for message in catalog
        if message.id and (message.fuzzy or not "".join(message.string or "").strip())
    ]


def main() -> None:
    catalog = updated(read())
    PO.write_bytes(as_po(catalog))
    MO.write_bytes(as_mo(catalog))
    if missing := untranslated(catalog):
        raise SystemExit(
            "\n".join([*missing, f"Translate these in {PO.relative_to(ROOT)}, and run this again."])
        )


if __name__ == "__main__":
    main()
