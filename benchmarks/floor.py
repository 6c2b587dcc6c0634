"""Whether recall says nothing when nothing is relevant, on the test set: `python -m benchmarks.floor`."""

from collections import defaultdict
from statistics import mean

from benchmarks.installation import running
from training.relatedness import trials


def main() -> None:
    results = defaultdict(list)
    with running() as installation:
        admin = installation.caller("admin")
        admin.post("/spaces", slug="floor")
        for number, (kind, query, facts) in enumerate(trials("test.txt")):
            scope = {"customer": str(number)}
            admin.post(
                "/spaces/floor/facts/batch",
                facts=[{"content": each, "scope": scope} for each in sorted(facts)],
            )
            found = [
                hit["content"]
                for hit in admin.post("/spaces/floor/recall", query=query, scope=scope)["items"]
            ]
            if kind == "related":
                results["related queries that find their fact"].append(facts[0] in found)
                results["related queries that find it first"].append(found[:1] == facts[:1])
            else:
                results[f"{kind} queries that return nothing"].append(not found)
    for name, each in results.items():
        print(f"{name}: {mean(each):.1%} of {len(each)}")


if __name__ == "__main__":
    main()
