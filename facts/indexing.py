"""Makes wordings searchable. Embedding is slow, so it is done before the transaction that saves them."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from pgvector import HalfVector

from facts import sql
from facts.embedding.embedders import Vectors, embedder
from facts.embedding.local import DEFAULT_MODEL
from facts.models import Write
from facts.search.hnsw import index_name
from facts.search.keywords import terms
from facts.search.marks import marks
from facts.vectors import vectors_for, vectors_or_refusals
from spaces.errors import NotFound, Unavailable
from spaces.models import Space


@dataclass
class Piece:
    terms: list[int]
    vector: Vectors | None


def hold_model(space: Space, exclusive: bool = False) -> bool:
    """Writers share this lock until they commit; a change of model takes it alone.

    It brings the space's `indexed_model` up to date, and says whether that has an HNSW index.
    """
    if not (found := sql.lock_model(space.pk, index_name(space), exclusive)):
        raise NotFound(_("The space “%s” was deleted meanwhile.") % space.slug)
    space.indexed_model, has_index = found
    return has_index


class Index:
    """The passages of some texts under one model.

    A write names no model: it follows the space's, and is kept without vectors if their endpoint is down.
    """

    def __init__(self, space: Space, texts: Iterable[str], model: str | None = None) -> None:
        self.space = space
        self.needs_vectors = model is not None
        self.waits_for_hnsw = False
        self.build(model or space.indexed_model, list(dict.fromkeys(texts)))

    def build(self, model: str, texts: list[str]) -> None:
        self.model = model
        splits = [embedder(model).split(text) for text in texts]
        vectors = iter(self.embed([part for parts in splits for part in parts]))
        self.pieces = {
            text: [Piece(terms(part) + marks(part), next(vectors)) for part in parts]
            for text, parts in zip(texts, splits, strict=True)
        }

    def embed(self, parts: list[str]) -> Iterable[Vectors | None]:
        if not parts:
            return []
        if self.needs_vectors:
            return vectors_or_refusals(self.space, self.model, parts)
        try:
            return vectors_for(self.space, self.model, parts)
        except Unavailable:
            return [None] * len(parts)

    def hold_model(self) -> None:
        """Keep the space on this model until commit. If it has just changed, follow it."""
        self.waits_for_hnsw = hold_model(self.space)
        if self.space.indexed_model != self.model:
            self.build(self.space.indexed_model, list(self.pieces))

    def built_in_vector(self, text: str) -> Vectors | None:
        """The text's, if it is here and under the built-in model."""
        pieces = self.pieces.get(text) if self.model == DEFAULT_MODEL else None
        return pieces[0].vector if pieces else None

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
        sql.resize_scopes(sizes)

    def insert(self, placed: Iterable[tuple[Write, int]]) -> None:
        sql.copy_passages(
            (
                *(
                    self.space.pk,
                    wording.scope_id,
                    wording.fact_id,
                    wording.pk,
                    self.model,
                    position,
                    place,
                    piece.terms,
                ),
                None if piece.vector is None else HalfVector(piece.vector).to_binary(),
                self.waits_for_hnsw,
            )
            for wording, place in placed
            for position, piece in enumerate(self.of(wording))
        )
