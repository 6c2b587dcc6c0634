"""Makes wordings searchable. Embedding is slow, so it is done before the transaction that saves them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import connection
from pgvector import HalfVector

from facts.drafts import summarise
from facts.embedding.embedders import Vectors, embedder
from facts.models import Passage, Write
from facts.search.keywords import terms
from spaces.models import Space

COLUMNS = ("space_id", "scope_id", "fact_id", "wording_id", "model", "position", "run", "terms", "vector")


@dataclass
class Piece:
    terms: list[int]
    vector: Vectors | None


def searchable(content: str, summary: str) -> str:
    """A summary that the writer gave is searched along with the content."""
    return content if summary in ("", summarise(content)) else f"{summary}\n{content}"


class Index:
    """The passages of some texts under one model."""

    def __init__(self, space: Space, texts: Iterable[str], model: str | None = None) -> None:
        self.space = space
        self.embed(model or space.indexed_model, list(dict.fromkeys(texts)))

    def embed(self, model: str, texts: list[str]) -> None:
        self.model = model
        self.pieces: dict[str, list[Piece]] = {}
        if texts:
            splits = [embedder(model).split(text) for text in texts]
            vectors = iter(embedder(model).embed([part for parts in splits for part in parts]))
            for text, parts in zip(texts, splits, strict=True):
                self.pieces[text] = [Piece(terms(part), next(vectors)) for part in parts]

    def hold_model(self) -> None:
        """Keep the space on this model until commit. If it has just changed, follow it."""
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT indexed_model FROM spaces_space WHERE id = %s FOR KEY SHARE", [self.space.pk]
            )
            for (model,) in cursor.fetchall():
                if model != self.model:
                    self.space.indexed_model = model
                    self.embed(model, list(self.pieces))

    def of(self, wording: Write) -> list[Piece]:
        return self.pieces[searchable(wording.content, wording.summary)]

    def save(self, wordings: Iterable[Write]) -> None:
        """Their scopes must be locked."""
        sizes: Counter[int] = Counter()
        with connection.cursor() as cursor:
            with cursor.copy(f"COPY {Passage._meta.db_table} ({', '.join(COLUMNS)}) FROM STDIN") as copy:
                for wording in wordings:
                    owner = (self.space.pk, wording.scope_id, wording.fact_id, wording.pk, self.model)
                    for position, piece in enumerate(self.of(wording)):
                        vector = None if piece.vector is None else HalfVector(piece.vector).to_text()
                        copy.write_row((*owner, position, wording.run, piece.terms, vector))
                        sizes[wording.scope_id] += 1
            cursor.execute(
                "UPDATE spaces_scope SET size = size + added FROM unnest(%s::bigint[], %s::int[]) AS t(scope, added)"
                " WHERE id = scope",
                [list(sizes), list(sizes.values())],
            )
