"""schemathesis over every call of the API, with real rows to hit: `python -m benchmarks.faults.fuzz`."""

import argparse
from collections import Counter
from random import Random
from typing import Any
from uuid import uuid4

import hypothesis
import schemathesis
from hypothesis import strategies

from benchmarks.faults.harness import Verdict, check_jobs, impatient
from benchmarks.installation import Caller, running

TRIPLE = {"subject": "n:a", "relationship": "to", "object": "n:b"}


def cast(admin: Caller) -> dict[str, Any]:
    """New rows, by the name of the parameter or field that takes each, as a call may destroy them."""
    name = f"n{uuid4().hex[:12]}"
    space, scope = f"/spaces/{name}", {"customer": name, "agent": name}
    admin.post("/spaces", slug=name)
    admin.post("/agents", slug=name, spaces=[{"space": name, "auto_remember": True}])
    facts = [{"content": text, "scope": scope} for text in ("Prefers e-mail", "prefers e-mail.")]
    facts += [{"content": text, "scope": scope, "key": "city"} for text in ("Daejeon", "Ulsan")]
    fact = admin.post(f"{space}/facts/batch", facts=facts)["items"][0]
    triples = admin.post(f"{space}/triples", triples=[TRIPLE])
    admin.post("/conversations", id=name, agent=name, customer=name, channel="phone")
    admin.call("PUT", f"/attributes/{name}", {})
    admin.call("PUT", f"/presets/{name}", {})
    return dict.fromkeys(("slug", "space", "agent", "customer", "run", "name", "preset", "confirm"), name) | {
        "fact_id": fact["id"],
        "write_id": next(admin.items(f"{space}/facts/{fact['id']}/history"))["id"],
        "review_id": next(admin.items(f"{space}/review"))["id"],
        "event_id": triples["event"],
        "key_id": admin.post("/keys", name=name, role="operator")["id"],
        "tool": "recall",
        "entity": "n:a",
        "start": "n:a",
        "end": "n:b",
        "into": "n:b",
        "entities": ["n:a"],
        "path": ["to"],
        "scope": {},
        **TRIPLE,
    }


def grounded(value: Any, rows: dict[str, Any], random: Random) -> Any:
    """Most names that should mean a row are made to, or nearly every call would end at a 404."""
    if isinstance(value, list):
        return [grounded(item, rows, random) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        name: rows[name] if name in rows and random.random() < 0.85 else grounded(item, rows, random)
        for name, item in value.items()
    }


def fuzz(operation: Any, admin: Caller, rows: dict[str, Any], seed: int, examples: int) -> Counter[int]:
    statuses: Counter[int] = Counter()
    cases = strategies.one_of([operation.as_strategy(mode) for mode in schemathesis.GenerationMode])

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        deadline=None,
        database=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(cases, strategies.randoms(use_true_random=True))
    def call(case: schemathesis.Case, random: Random) -> None:
        new = dict.fromkeys(("id", "slug", "username", "password"), f"n{random.getrandbits(64):x}")
        case.path_parameters = grounded(case.path_parameters, rows, random)
        case.query = grounded(case.query, rows | {"scope": "{}"}, random)
        case.body = grounded(case.body, rows | new, random)
        if "/models/" in case.path and isinstance(case.body, dict):
            case.body.pop("url", None)  # The server would call whatever address was made up.
        response = case.call(headers={"Authorization": f"Bearer {admin.key}"}, timeout=60)
        statuses[response.status_code] += 1
        if response.status_code >= 500:
            print(f"{response.status_code} {case.method} {case.formatted_path} {case.query!a} {case.body!a}")

    call()
    return statuses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=30, help="for each call")
    parser.add_argument("--seed", type=int, default=0)
    options, verdict, total = parser.parse_args(), Verdict(), Counter[int]()
    with running() as installation:
        admin = impatient(installation, "admin")
        schema = schemathesis.openapi.from_url(
            f"{installation.url}/api/v1/openapi.json", headers=dict(admin.http.headers)
        )
        rows = cast(admin)
        lasting = {
            "username": "ana",
            "actor_id": admin.post("/people", username="ana", password=uuid4().hex, role="support")["id"],
            "job_id": admin.post(f"/spaces/{rows['slug']}/consolidate")["job"],
        }
        operations, unreached = [each.ok() for each in schema.get_all_operations()], []
        # With no webhook ever made, the server has no made-up address to look up or to call.
        operations = [
            each
            for each in operations
            if not (each.path.endswith("/webhooks") and each.method.upper() == "POST")
        ]
        for operation in operations:
            statuses = fuzz(operation, admin, rows | lasting, options.seed, options.examples)
            verdict.expect(max(statuses) < 500, f"{operation.label} answered {max(statuses)}")
            verdict.expect(401 not in statuses, f"{operation.label} lost its key")
            total += statuses
            if min(statuses) >= 300:
                unreached.append(operation.label)
            elif operation.method.upper() != "GET":
                rows = cast(admin)
        check_jobs(installation, verdict)
    print(f"{total.total()} requests to {len(operations)} calls: {dict(sorted(total.items()))}")
    print(f"Always refused: {', '.join(unreached) or 'none'}")
    verdict.exit()


if __name__ == "__main__":
    main()
