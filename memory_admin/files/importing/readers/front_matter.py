import json
import re
from typing import Any

import yaml

from memory_admin.files.importing.rows import BadValue
from memory_admin.files.importing.wording import gettext as _

OPENING = re.compile(r"\s*---[ \t]*\n")
CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
# An unquoted value with a template's {{date}} or <% code %>, or with [[links]], which YAML takes for its own syntax.
TEMPLATED = re.compile(
    r"""^( *(?:- +|[^\s:#][^:\n]*: +))(?=[^\s"'])(?=.*(?:\{\{|<%|\[\[))(.*)$""", re.MULTILINE
)


class Loader(yaml.SafeLoader):
    """YAML that leaves ids alone: plain YAML reads `00417` as 271 and `no` as false."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        # A few nested aliases can stand for gigabytes.
        if self.check_event(yaml.AliasEvent):
            raise BadValue(_("The front matter has a YAML alias (*name). Write its value out."))
        return super().compose_node(parent, index)

    def construct_object(self, node: Any, deep: bool = False) -> Any:
        kind = node.tag.rpartition(":")[2]
        if kind in ("timestamp", "binary"):
            return node.value
        value = super().construct_object(node, deep)
        if kind in ("int", "float", "bool") and str(value).lower() != node.value.lower():
            return node.value
        return sorted(value) if isinstance(value, set) else value

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise BadValue(_("A key appears more than once."))
        return {str(key): value for key, value in mapping.items()}


def split(text: str) -> tuple[dict[str, Any], str]:
    """Front matter that cannot be read refuses its note, since it may say whose the note is."""
    if not (opening := OPENING.match(text)):
        return {}, text
    if not (closing := CLOSING.search(text, opening.end())):
        raise BadValue(_("The front matter does not end with ---."))
    try:
        fields = _load(text[opening.end() : closing.start()]) or {}
    except BadValue:
        raise
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise BadValue(_("The front matter is not valid YAML."), getattr(error, "problem", "")) from error
    if not isinstance(fields, dict):
        raise BadValue(_("The front matter is not a list of `name: value` lines."))
    return fields, text[closing.end() :]


def _load(text: str) -> Any:
    try:
        return yaml.load(text, Loader)
    except yaml.YAMLError:
        quoted = TEMPLATED.sub(lambda line: line[1] + json.dumps(line[2].strip(), ensure_ascii=False), text)
        return yaml.load(quoted, Loader)
