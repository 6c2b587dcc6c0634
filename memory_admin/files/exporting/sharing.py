"""Import rejects a row that lacks an owner, so CSV and Markdown exports mark those that are meant to."""

from memory_admin.files.exporting.contents import Contents
from memory_admin.files.exporting.snapshot import ROWS
from memory_admin.files.importing.owners import Owners
from spaces import scopes
from spaces.values import Labels


class Sharing:
    def __init__(self, contents: Contents) -> None:
        used = contents.scopes.filter(id__in=contents.facts.values("scope_id"))
        combinations = set(map(frozenset, used.values_list("labels", flat=True).iterator(ROWS)))
        self.keys: list[str] = sorted({key for keys in combinations for key in keys})
        self.owners = Owners(combinations)

    def is_shared(self, labels: Labels) -> bool:
        return scopes.is_shared(labels) or bool(self.owners.missing(labels))
