"""Makes wordings searchable. Embedding is slow, so it is done before the transaction that saves them."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import connection
from django.utils.translation import gettext as _
from pgvector import HalfVector

from facts.embedding.embedders import Vectors, embed, embedder
from facts.models import Write
from facts.search.hnsw import has_index
from facts.search.keywords import terms
from spaces import prepared
from spaces.errors import NotFound, Unavailable
from spaces.models import Space

COPY = "COPY facts_passage (space_id, scope_id, fact_id, wording_id, model, position, place, terms, vector, fresh) FROM STDIN BINARY"
COPIED_TYPES = ["int8", "int8", "int8", "int8", "text", "int4", "int8", "int4[]", "bytea", "bool"]
RESIZE = "UPDATE spaces_scope SET size = new FROM unnest(%s::bigint[], %s::bigint[]) t(scope, new) WHERE id = scope"


@dataclass
class Piece:
    terms: list[int]
    vector: Vectors | None


def hold_model(space: Space, exclusive: bool = False) -> None:
    """Writers share this lock until they commit; a change of model takes it alone."""
    function = "pg_advisory_xact_lock" if exclusive else "pg_advisory_xact_lock_shared"
    prepared.rows(f"SELECT {function}(hashtext('model'), %s::int)", [space.pk])
    if not (found := prepared.rows("SELECT indexed_model FROM spaces_space WHERE id = %s", [space.pk])):
        raise NotFound(_("The space “%s” was deleted meanwhile.") % space.slug)
    space.indexed_model = found[0][0]


class Index:
    """The passages of some texts under one model.

    A write names no model: it follows the space's, and is kept without vectors if their endpoint is down.
    """

    def __init__(self, space: Space, texts: Iterable[str], model: str | None = None) -> None:
        self.space = space
        self.needs_vectors = model is not None
        self.build(model or space.indexed_model, list(dict.fromkeys(texts)))

    def build(self, model: str, texts: list[str]) -> None:
        self.model = model
        splits = [embedder(model).split(text) for text in texts]
        vectors = iter(self.embed([part for parts in splits for part in parts]))
        self.pieces = {
            text: [Piece(terms(part), next(vectors)) for part in parts]
            for text, parts in zip(texts, splits, strict=True)
        }

    def embed(self, parts: list[str]) -> Iterable[Vectors | None]:
        try:
            return embed(self.model, parts) if parts else []
        except Unavailable:
            if self.needs_vectors:
                raise
            return [None] * len(parts)

    def hold_model(self) -> None:
        """Keep the space on this model until commit. If it has just changed, follow it."""
        hold_model(self.space)
        if self.space.indexed_model != self.model:
            self.build(self.space.indexed_model, list(self.pieces))

    def of(self, wording: Write) -> list[Piece]:
        return self.pieces[wording.searchable]

    def save(self, wordings: Sequence[Write]) -> None:
        """Index new wordings, each after the last in its scope. Their scopes must be locked."""
        if not wordings:
            return
        sizes = {wording.scope_id: wording.scope.size for wording in wordings}
        placed = []
        for wording in wordings:
            sequence = f"{wording.scope_id} {wording.run or wording.created_at}"
            placed.append((wording, (zlib.crc32(sequence.encode()) << 30) + sizes[wording.scope_id]))
            sizes[wording.scope_id] += len(self.of(wording))
        self.insert(placed)
        prepared.rows(RESIZE, [list(sizes), list(sizes.values())])

    def insert(self, placed: Iterable[tuple[Write, int]]) -> None:
        fresh = self.model == self.space.indexed_model and has_index(self.space)
        with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(COPY) as copy:
            copy.set_types(COPIED_TYPES)
            for wording, place in placed:
                owner = (self.space.pk, wording.scope_id, wording.fact_id, wording.pk, self.model)
                for position, piece in enumerate(self.of(wording)):
                    vector = None if piece.vector is None else HalfVector(piece.vector).to_binary()
                    copy.write_row((*owner, position, place, piece.terms, vector, fresh))
