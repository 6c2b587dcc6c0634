"""A million facts against ten thousand: `python -m benchmarks.scale DATA_FOLDER [--home FOLDER]`.

The two installations take turns, so that whatever else the machine does slows both alike.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from uuid import uuid4

from pgvector import HalfVector

from benchmarks.bulk import FACTS, Database
from benchmarks.installation import Installation, read_lines, running
from benchmarks.timing import console, median, timings
from facts.embedding import local
from spaces.scopes import digest

SPACE = "/spaces/desk"
LARGE_SCOPES = {"ten": 10, "thousand": 1_000, "ten-thousand": 10_000, "hundred-thousand": 100_000}
# Each vector is one real sentence's, pulled towards two others'. One in 50 is in Review.
# Each fact has an event, and a change under one import, as the log's queries must cope with both.
FILL = f"""
    SELECT setseed(0.25);
    CREATE TEMP TABLE seed ON COMMIT DROP AS
    SELECT row_number() OVER (ORDER BY p.id) - 1 AS n, content, terms, model, vector
    FROM facts_passage p JOIN facts_fact f ON f.id = p.fact_id WHERE position = 0;
    CREATE TEMP TABLE new ON COMMIT DROP AS
    SELECT drawn.*, content FROM (
        SELECT %(first)s + row_number() OVER (ORDER BY turn) AS id, scope_id, floor(random() * seeds)::bigint AS a,
            floor(random() * seeds)::bigint AS b, floor(random() * seeds)::bigint AS c
        FROM (
            SELECT id AS scope_id, random() AS turn FROM spaces_scope, generate_series(1, size) WHERE space_id = %(space)s
        ) rows, (SELECT count(*) AS seeds FROM seed) total
    ) drawn JOIN seed ON n = a ORDER BY id;
    {FACTS}
    INSERT INTO facts_passage (space_id, scope_id, fact_id, wording_id, model, position, place, terms, vector)
    SELECT %(space)s, scope_id, id, id, a.model, 0, 10 * id, a.terms, l2_normalize(a.vector + a.vector + a.vector + b.vector + b.vector + c.vector)
    FROM new JOIN seed a ON a.n = new.a JOIN seed b ON b.n = new.b JOIN seed c ON c.n = new.c;
    INSERT INTO spaces_event (space_id, scope_id, verb, run, detail, created_at, is_read, undoable, undone)
    SELECT %(space)s, scope_id, 'write', '', '{{}}', now() - interval '30 days', false, false, false FROM new;
    INSERT INTO spaces_change (event_id, scope_id, "table", "row", label, before, after)
    SELECT (SELECT min(id) FROM spaces_event WHERE space_id = %(space)s), scope_id, 'facts.fact', id, left(content, 80), '{{}}', '{{}}' FROM new;
    INSERT INTO facts_review (space_id, scope_id, reason, first_id, second_id, entities, unsure, opinion, status, created_at)
    SELECT %(space)s, scope_id, 'duplicate', earlier, id, '{{}}', false, '', 'open', now()
    FROM (SELECT *, lag(id) OVER (PARTITION BY scope_id ORDER BY id) AS earlier FROM new) pairs
    WHERE id %% 50 = 0 AND earlier IS NOT NULL ORDER BY id;
    INSERT INTO customers_customer (code, name, phones, phone_regions, created_at)
    SELECT labels ->> 'customer', '', '{{}}', '{{}}', now() FROM spaces_scope WHERE space_id = %(space)s;
"""
# Sixty days of recalls, as many as there are facts. One in ten found nothing.
RECALLS = """
    INSERT INTO spaces_event (space_id, scope_id, verb, run, detail, created_at, is_read, undoable, undone)
    SELECT %(space)s, scope_id, 'recall', '', jsonb_build_object(
        'query', left(content, 40),
        'results', CASE WHEN id %% 10 = 0 THEN '[]' ELSE jsonb_build_array(jsonb_build_object('fact', id)) END
    ), now() - interval '60 days' * (max(id) OVER () - id) / count(*) OVER (), true, false, false FROM new;
"""
EXACT = "SELECT array_agg(fact_id) FROM (SELECT fact_id FROM facts_passage WHERE space_id = %s ORDER BY vector <#> %s::halfvec LIMIT 10) top"


def scope(customer: object) -> dict[str, str]:
    return {"customer": str(customer), "agent": "desk"}


class Desk:
    """One installation with one filled space."""

    def __init__(
        self, installation: Installation, data: Path, customers: int, facts: int, extra: dict[str, int]
    ) -> None:
        self.admin, self.database, self.customers = (
            installation.caller("admin"),
            Database(installation),
            customers,
        )
        if not any(space["slug"] == "desk" for space in self.admin.items("/spaces")):
            self.fill(installation, data, facts, extra)
        self.space = self.database.one("SELECT id FROM spaces_space WHERE slug = 'desk'")
        self.agent, self.browser = installation.caller("agent", "--agent", "desk"), console(installation)

    def fill(self, installation: Installation, data: Path, facts: int, extra: dict[str, int]) -> None:
        self.admin.post("/spaces", slug="seed")
        installation.run("import", data / "recall-en.facts.jsonl", "--space", "seed")
        self.admin.post("/spaces", slug="desk")
        self.admin.post("/agents", slug="desk", spaces=[{"space": "desk"}])
        space = self.database.one("SELECT id FROM spaces_space WHERE slug = 'desk'")
        each, spare = divmod(facts - sum(extra.values()), self.customers)
        sizes = {str(number): each + (number < spare) for number in range(self.customers)} | extra
        rows = (
            (space, self.database.json(scope(name)), digest(scope(name)), size)
            for name, size in sizes.items()
        )
        self.database.load(FILL + RECALLS, scopes=rows, space=space, handling="plain")

    def wait_for_index(self) -> None:
        ready = (
            "SELECT count(*) FROM pg_index WHERE indexrelid::regclass::text ~ '^passage_hnsw' AND indisvalid"
        )
        started = time.monotonic()
        while not self.database.one(ready):
            time.sleep(2)
        print(f"waited {time.monotonic() - started:.0f} s for the HNSW index", flush=True)

    def refresh_insights(self) -> None:
        started = time.monotonic()
        self.admin.finish(self.admin.post(f"{SPACE}/insights/refresh")["job"])
        print(f"insights took {time.monotonic() - started:.0f} s to work out", flush=True)

    def anyone(self) -> dict[str, str]:
        return scope(random.randrange(self.customers))

    def actions(self) -> dict[str, Callable[[str], Any]]:
        def cursor(table: str, share: float) -> int:
            return self.database.one(
                f"SELECT percentile_disc(%s) WITHIN GROUP (ORDER BY id) FROM {table}", share
            )

        pages = {
            "Facts": (f"{SPACE}/facts", f"1.{cursor('facts_fact', 0.35)}"),
            "Log": (f"{SPACE}/log", cursor("spaces_event", 0.1)),
            "Review": (f"{SPACE}/review", cursor("facts_review", 0.8)),
            "Customers": ("/customers", cursor("customers_customer", 0.3)),
        }
        actions: dict[str, Callable[[str], Any]] = {
            "scoped recall": lambda text: self.agent.post(f"{SPACE}/recall", query=text, scope=self.anyone()),
            "write": lambda text: self.agent.post(f"{SPACE}/facts", content=text, scope=self.anyone()),
            "briefing": lambda _: self.agent.post(
                "/conversations", id=uuid4().hex, channel="phone", **self.anyone()
            ),
            "home page": lambda _: self.browser.get("/"),
            "Insights page": lambda _: self.browser.get(f"{SPACE}/insights"),
        }
        for name, (path, late) in pages.items():
            actions[f"{name}, first page"] = lambda _, path=path: self.browser.get(path)
            actions[f"{name}, late page"] = lambda _, path=path, late=late: self.browser.get(
                path, params={"cursor": late}
            )
        return actions


def compare(small: Desk, large: Desk, queries: list[str]) -> float:
    """Returns the large installation's scoped recall time."""
    results = {}
    for (name, on_small), on_large in zip(small.actions().items(), large.actions().values(), strict=True):
        pairs = [
            timings(on_small, [query]) + timings(on_large, [query])
            for query in queries[: 40 if "page" in name else 200]
        ]
        before, results[name] = map(statistics.median, zip(*pairs, strict=True))
        print(
            f"{name:22} {before:6.1f} ms -> {results[name]:6.1f} ms   x{results[name] / before:.2f}",
            flush=True,
        )
    return results["scoped recall"]


def whole_space(desk: Desk, queries: list[str], scoped: float) -> None:
    def search(query: str) -> list[int]:
        return [fact["id"] for fact in desk.admin.call("GET", f"{SPACE}/facts", q=query, limit=10)["items"]]

    took = median(search, queries)
    # With meaning alone, the search should return exactly the nearest vectors.
    defaults = desk.admin.call(
        "PATCH", SPACE, {"keywords_weight": 0, "importance_weight": 0, "recency_weight": 0, "usage_weight": 0}
    )
    shares = []
    for query, vector in zip(queries, local.load(local.DEFAULT_MODEL).embed(queries), strict=True):
        shares.append(
            len({*desk.database.one(EXACT, desk.space, HalfVector(vector).to_text())} & {*search(query)}) / 10
        )
    desk.admin.post(f"/events/{defaults['event']}/undo")
    print(
        f"whole-space search {took:.1f} ms, x{took / scoped:.1f} a scoped recall; {statistics.mean(shares):.1%} of the exact top 10"
    )


def full_k(desk: Desk, queries: list[str]) -> None:
    """With no relevance floor, so that a short answer cannot hide behind it."""
    desk.admin.call("PUT", "/presets/any", {"min_relevance": 0})
    lengths: list[int] = []

    def recall(body: dict[str, Any]) -> None:
        lengths.append(len(desk.agent.post(f"{SPACE}/recall", preset="any", **body)["items"]))

    for name, size in LARGE_SCOPES.items():
        lengths.clear()
        took = median(recall, [{"query": query, "scope": scope(name)} for query in queries])
        print(
            f"a scope of {size:7}: {took:6.1f} ms; {lengths.count(10)} of {len(lengths)} recalls returned the full 10"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds recall-en.{facts,questions}.jsonl")
    parser.add_argument("--home", type=Path, help="keep the large installation here, to measure it again")
    options = parser.parse_args()
    queries = [question["query"] for question in read_lines(options.data / "recall-en.questions.jsonl")]
    random.seed(1)
    random.shuffle(queries)
    with running(options.home) as one, running() as other:
        large = Desk(one, options.data, 20_000, 1_000_000, LARGE_SCOPES)
        small = Desk(other, options.data, 200, 10_000, {})
        large.wait_for_index()
        large.refresh_insights()
        small.refresh_insights()
        whole_space(large, queries[:100], compare(small, large, queries))
        full_k(large, queries[:40])


if __name__ == "__main__":
    main()
