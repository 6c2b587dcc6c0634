"""Graph walks on real data, and their speed at two sizes: `python -m benchmarks.graphs DATA_FOLDER`."""

import argparse
import csv
import json
from collections import defaultdict
from pathlib import Path

import httpx

from benchmarks.bulk import FACTS, Database
from benchmarks.installation import Caller, Installation, running
from benchmarks.timing import console, median

EDGES_PER_NODE = 5
GRAPH = f"""
    SELECT setseed(0.5);
    INSERT INTO graphs_entity (id, space_id, scope_id, entity, handle, node, type, key, name, skeleton, attributes,
        declared, excluded, created_at)
    SELECT %(first)s + n, %(space)s, %(scope)s, 'n:' || n, 'n:' || n, 'n:' || n, 'n', n, n, n, '{{}}', false, false, now()
    FROM generate_series(1, %(nodes)s) n;
    CREATE TEMP TABLE new ON COMMIT DROP AS
    SELECT %(first)s + n AS id, %(scope)s AS scope_id, 'Edge ' || n AS content FROM generate_series(1, %(edges)s) n;
    {FACTS}
    INSERT INTO graphs_edge (fact_id, space_id, scope_id, subject_id, relationship, object_id)
    SELECT id, %(space)s, scope_id, %(first)s + 1 + id %% %(nodes)s, 'to', %(first)s + ceil(random() * %(nodes)s) FROM new;
    SELECT setval('graphs_entity_id_seq', max(id)) FROM graphs_entity;
"""


def countries(installation: Installation, admin: Caller, data: Path) -> None:
    admin.post("/spaces", slug="countries", form="graph")
    for name in ("countries.entities.jsonl", "countries.triples.csv"):
        installation.run("import", data / name, "--space", "countries")
    print(
        "대한민국 finds", admin.call("GET", "/spaces/countries/entities", q="대한민국")["items"][0]["entity"]
    )
    print("in Review:", len(list(admin.items("/spaces/countries/review"))))
    borders = defaultdict(set)
    with (data / "countries.triples.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["relationship"] == "borders":
                borders[row["subject"]].add(row["object"])
    equal = []
    for start in list(borders):
        reached = borders[start]
        for steps in (2, 3):
            reached = {other for country in reached for other in borders[country]}
            walk = admin.post("/spaces/countries/traverse", start=start, path=["borders"] * steps)
            equal.append({item["entity"] for item in walk["items"]} == reached)
    print(f"{sum(equal)} of {len(equal)} two- and three-step walks equal a set computation")


def speed(admin: Caller, browser: httpx.Client, database: Database, edges: int) -> tuple[float, float]:
    slug, nodes = f"edges-{edges}", edges // EDGES_PER_NODE
    admin.post("/spaces", slug=slug, form="graph")
    fact = admin.post(f"/spaces/{slug}/facts", content="Makes the shared scope")
    space, scope = (
        database.one(f"SELECT {name}_id FROM facts_fact WHERE id = %s", fact["id"])
        for name in ("space", "scope")
    )
    database.load(GRAPH, space=space, scope=scope, nodes=nodes, edges=edges, handling="literal")
    starts = [f"n:{number}" for number in range(1, nodes, nodes // 200)]
    walk = median(
        lambda start: admin.post(f"/spaces/{slug}/traverse", start=start, path=["to", "to"]), starts
    )
    tab = median(
        lambda _: (browser.get(f"/spaces/{slug}/graph"), admin.post(f"/spaces/{slug}/graph")), range(40)
    )
    size = len(json.dumps(admin.post(f"/spaces/{slug}/graph")))
    print(
        f"{edges:7} edges: two-step walk {walk:.1f} ms, opening the tab {tab:.1f} ms, first data {size / 1000:.0f} KB"
    )
    return walk, tab


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds countries.entities.jsonl and countries.triples.csv")
    data = parser.parse_args().data
    with running() as installation:
        admin, browser = installation.caller("admin"), console(installation)
        countries(installation, admin, data)
        database = Database(installation)
        small, large = speed(admin, browser, database, 5_000), speed(admin, browser, database, 500_000)
        print(f"ratios: walk {large[0] / small[0]:.2f}, tab {large[1] / small[1]:.2f}")


if __name__ == "__main__":
    main()
