"""Fits the weights of the ranking signals: `python -m training.ranking DATA_FOLDER`.

Each scope is first scored with weights that were fitted on the others. The Korean data is one scope.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.installation import read_lines
from facts.embedding.embedders import built_in, unrelated_cosine
from facts.embedding.local import DEFAULT_MODEL
from facts.search import reranking
from facts.search.query import Query
from facts.search.relevance import PARTS, WEIGHTS_FILE
from facts.search.signals import signals
from training.scopes import Stored

NAMES = [name for names, _setting, _default in PARTS.values() for name in names]
LATE = ["tokens", "nearby_tokens"]
TOP_K = {"en": 10, "ko": 5}
CANDIDATES, PENALTY, STEPS = 150, 1e-3, 14
Array = NDArray[Any]


@dataclass
class Question:
    language: str
    scope: str
    text: str
    stored: Stored
    rows: Array  # The candidates.
    signals: Array
    credit: Array  # What finding each candidate adds to the question's score.


def questions(folder: Path, language: str) -> Iterator[Question]:
    facts, asked = (read_lines(folder / f"recall-{language}.{name}.jsonl") for name in ("facts", "questions"))
    for scope in sorted({fact["scope"]["user"] for fact in facts}):
        own = [fact for fact in facts if fact["scope"]["user"] == scope]
        stored = Stored.of([fact["content"] for fact in own], [fact.get("run", "") for fact in own])
        observed = {
            row: datetime.fromisoformat(fact["observed_at"])
            for row, fact in enumerate(own)
            if "observed_at" in fact
        }
        refs = np.array([fact["metadata"]["ref"] for fact in own])
        for each in (each for each in asked if each["scope"]["user"] == scope):
            query = Query.of(each["query"], built_in().embed([each["query"]])[0], DEFAULT_MODEL, UTC)
            found = signals(stored.pool(query), query, unrelated_cosine(DEFAULT_MODEL), observed)
            rough = (
                found["meaning"]
                + found["bm25"] / 2
                + found["borrowed"]
                + (found["during"] + found["around"]) / 4
            )
            rows = np.argsort(-rough)[:CANDIDATES]
            credit = np.isin(refs[rows], each["evidence"]) / len(each["evidence"])
            table = np.stack([found[name][rows] for name in NAMES], axis=1)
            yield Question(language, scope, each["query"], stored, rows, table, credit)


def fit(tables: Array, credit: Array) -> Array:
    """Listwise: Newton's method on the cross-entropy between a softmax of the scores and the evidence."""
    weights, share = np.zeros(tables.shape[2]), credit.sum(axis=1, keepdims=True)
    penalty = PENALTY * (tables.std(axis=1).mean(axis=0) + 0.03) ** 2 * len(tables)
    for step in range(STEPS):
        scores = tables @ weights
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        means = np.einsum("qn,qnf->qf", odds, tables)
        gradient = np.einsum("qn,qnf->f", odds * share - credit, tables) + penalty * weights
        spread = (tables * np.sqrt(odds * share)[..., None]).reshape(-1, len(weights))
        curvature = spread.T @ spread - (means * share).T @ means + np.diag(penalty)
        weights -= np.linalg.solve(curvature, gradient) * (0.3 if step < 5 else 0.9)
    return weights


def held_out(asked: list[Question], tables: Array, credit: Array) -> Array:
    """Each question's scores, by weights that never saw its scope."""
    scopes, scores = np.array([each.scope for each in asked]), np.zeros(credit.shape)
    for scope in set(scopes):
        scores[scopes == scope] = tables[scopes == scope] @ fit(
            tables[scopes != scope], credit[scopes != scope]
        )
    return scores


def report(title: str, asked: list[Question], scores: Array, credit: Array) -> None:
    found = np.take_along_axis(credit, np.argsort(-scores, axis=1), axis=1)
    for language, k in TOP_K.items():
        rows = [each.language == language for each in asked]
        print(f"{language} {title:8} recall@{k} {found[rows, :k].sum(axis=1).mean():.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds recall-{en,ko}.{facts,questions}.jsonl")
    asked = [each for language in TOP_K for each in questions(parser.parse_args().data, language)]
    tables, credit = np.array([each.signals for each in asked]), np.array([each.credit for each in asked])
    scores, weights = held_out(asked, tables, credit), fit(tables, credit)
    report("blended", asked, scores, credit)

    best = np.argsort(-scores, axis=1)[:, : reranking.DEPTH]
    late = []
    for each, top, own in zip(asked, best, scores, strict=True):
        rows = each.rows[top]
        found = reranking.late_signals(
            each.text, [each.stored.texts[row] for row in rows], each.stored.places[rows]
        )
        late.append(np.stack([own[top], *(found[name] for name in LATE)], axis=1))
    tables, credit = np.array(late), np.take_along_axis(credit, best, axis=1)
    report("precise", asked, held_out(asked, tables, credit), credit)

    first, *others = fit(tables, credit)
    unit = PARTS["meaning"][2] / weights[0]
    fitted = zip([*NAMES, *LATE], [*weights, *(each / first for each in others)], strict=True)
    WEIGHTS_FILE.write_text(
        json.dumps({name: round(unit * weight, 3) for name, weight in fitted}, indent=2) + "\n"
    )


if __name__ == "__main__":
    main()
