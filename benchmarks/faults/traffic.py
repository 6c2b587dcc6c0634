"""One client of the soak. Few customers, texts and entities are used, so that clients keep colliding."""

import re
from collections import Counter, deque
from collections.abc import Callable
from random import Random
from typing import Any
from uuid import uuid4

import httpx

from benchmarks.faults.harness import Verdict
from benchmarks.installation import Caller

SPACES = ("plain", "graph")
CUSTOMERS = [f"c-{number}" for number in range(6)]
TEXTS = ["Allergic to peanuts", "Prefers e-mail", "Prefers email", "Has 2 dogs", "Has 3 dogs", "Likes tea"]
CITIES = ["Ulsan", "Daejeon", "Busan"]
ENTITIES = ["org:acme", "org:acme-inc", "org:globex", "person:ana", "person:anna", "city:ulsan"]
# A client may lose a race. Any other refusal means that it asked for nonsense, and tested nothing.
LOST_RACE = (404, 409)
OWNER = re.compile(r"locker (c-\d)")


class Client:
    def __init__(self, admin: Caller, agent: Caller, verdict: Verdict, seed: int) -> None:
        self.admin, self.agent = admin, agent
        self.verdict, self.random = verdict, Random(seed)
        self.answers: Counter[tuple[str, int]] = Counter()
        self.facts: deque[str] = deque(maxlen=8)
        self.events: deque[int] = deque(maxlen=4)
        self.weights: dict[Callable[[], None], int] = {
            self.write: 16, self.batch: 6, self.triples: 12, self.declare: 3, self.recall: 18, self.walk: 5,
            self.browse: 5, self.change: 8, self.exclude_many: 3, self.merge: 6, self.review: 3, self.undo: 8,
            self.converse: 6, self.consolidate: 1, self.erase: 3,
        }  # fmt: skip

    def step(self) -> None:
        self.space = f"/spaces/{self.random.choice(SPACES)}"
        self.customer = self.random.choice(CUSTOMERS)
        self.scope = {"customer": self.customer, "agent": "desk"}
        (self.action,) = self.random.choices(list(self.weights), list(self.weights.values()))
        try:
            self.action()
        except httpx.TransportError as error:
            self.verdict.expect(False, f"{self.action.__name__}: {error!r}")

    def send(self, caller: Caller, method: str, path: str, body: Any = None) -> dict[str, Any]:
        response = caller.http.request(method, path, json=body)
        self.answers[self.action.__name__, response.status_code] += 1
        if not response.is_success:
            call = re.sub(r"[0-9a-f]{32}|\d+", "N", f"{method} {path}")
            self.verdict.expect(
                response.status_code in LOST_RACE, f"{call}: {response.status_code} {response.text[:200]}"
            )
            return {}
        if event := (answer := response.json()).get("event"):
            self.events.append(event)
        return answer

    def any_scope(self) -> dict[str, str]:
        return self.random.choice([self.scope, self.scope, {"customer": self.customer}, {}])

    def fact(self, scope: dict[str, str]) -> dict[str, Any]:
        """Some texts name their owner, so a leak shows even if the fact's own labels look right."""
        if "customer" in scope and self.random.random() < 0.3:
            return {"content": f"Keeps things in locker {scope['customer']}", "scope": scope}
        if self.random.random() < 0.2:
            return {"content": f"Lives in {self.random.choice(CITIES)}", "key": "city", "scope": scope}
        return {"content": self.random.choice(TEXTS), "scope": scope}

    def check_seen(self, answer: dict[str, Any]) -> None:
        self.verdict.expect(set(OWNER.findall(str(answer))) <= {self.customer}, "another customer's text")
        for fact in answer.get("items", []):
            self.verdict.expect(fact.get("scope", {}).items() <= self.scope.items(), "another scope's fact")

    def write(self) -> None:
        if fact := self.send(self.admin, "POST", f"{self.space}/facts", self.fact(self.any_scope())):
            self.facts.append(f"{self.space}/facts/{fact['id']}")

    def batch(self) -> None:
        facts = [self.fact({"customer": each, "agent": "desk"}) for each in self.random.sample(CUSTOMERS, 4)]
        self.send(self.agent, "POST", f"{self.space}/facts/batch", {"facts": facts})

    def triples(self) -> None:
        triples = []
        for _ in range(3):
            subject, object_ = self.random.sample([*ENTITIES, f"customer:{self.customer}"], 2)
            relationship = self.random.choice(["knows", "works_at"])
            triples.append(
                {
                    "subject": subject,
                    "relationship": relationship,
                    "object": object_,
                    "scope": self.any_scope(),
                }
            )
        for fact in self.send(self.admin, "POST", "/spaces/graph/triples", {"triples": triples}).get(
            "items", []
        ):
            self.facts.append(f"/spaces/graph/facts/{fact['id']}")

    def declare(self) -> None:
        entity = {"entity": self.random.choice(ENTITIES), "aliases": [self.random.choice(["acme", "ana"])]}
        self.send(
            self.admin, "POST", "/spaces/graph/entities", {"entities": [entity], "scope": self.any_scope()}
        )

    def recall(self) -> None:
        question = {"query": self.random.choice(["locker", "acme", "allergies", ""]), "scope": self.scope}
        path = self.random.choice([f"{self.space}/recall", "/agents/desk/context"])
        self.check_seen(self.send(self.agent, "POST", path, question))

    def walk(self) -> None:
        start, end = self.random.sample(ENTITIES, 2)
        caller, call, body = self.random.choice(
            [
                (self.agent, "traverse", {"start": start, "path": ["knows"]}),
                (self.agent, "path", {"start": start, "end": end}),
                (self.admin, "graph", {}),
            ]
        )
        self.send(caller, "POST", f"/spaces/graph/{call}", body | {"scope": self.scope})

    def browse(self) -> None:
        own = f"/customers/{self.customer}"
        paths = [f"{own}/memories", f"{own}/export", f"{self.space}/events", "/spaces/graph/entities?q=a"]
        self.send(self.admin, "GET", self.random.choice(paths))

    def change(self) -> None:
        if self.facts:
            method, tail = self.random.choice([("DELETE", ""), ("POST", "/restore"), ("POST", "/useful")])
            self.send(self.admin, method, self.random.choice(self.facts) + tail)

    def exclude_many(self) -> None:
        path, body = self.random.choice(
            [
                (f"{self.space}/exclude", {"scope": self.scope, "contains": "dogs"}),
                (f"{self.space}/expire", {"scope": self.scope, "contains": "tea"}),
                (f"{self.space}/restore", {"state": "excluded"}),
                (
                    "/spaces/graph/graph/exclude",
                    {"scope": self.scope, "entities": [f"customer:{self.customer}"]},
                ),
            ]
        )
        self.send(self.admin, "POST", path, body)

    def merge(self) -> None:
        into, other = self.random.sample([*ENTITIES, f"customer:{self.customer}"], 2)
        call, body = self.random.choice([("merge", {"into": into}), ("unmerge", {})])
        body = body | {"entities": [other], "scope": self.any_scope()}
        self.send(self.admin, "POST", f"/spaces/graph/entities/{call}", body)

    def review(self) -> None:
        if waiting := self.send(self.admin, "GET", f"{self.space}/review").get("items"):
            decision = {"decision": self.random.choice(["keep_first", "keep_second", "keep_both"])}
            self.send(
                self.admin, "POST", f"{self.space}/review/{self.random.choice(waiting)['id']}", decision
            )

    def undo(self) -> None:
        """Its own change, or the newest in the log, which others are undoing too."""
        newest = self.send(self.admin, "GET", f"{self.space}/events?limit=3").get("items", [])
        if events := [*self.events, *(event["id"] for event in newest)]:
            self.send(self.admin, "POST", f"/events/{self.random.choice(events)}/undo")

    def converse(self) -> None:
        name, draft = uuid4().hex, self.random.random() < 0.2
        start = {"id": name, "customer": self.customer, "channel": "phone", "draft": draft, "name": "Ana"}
        self.check_seen(self.send(self.agent, "POST", "/conversations", start))
        said = f"I live in {self.random.choice(CITIES)}. I work at Acme. I am allergic to peanuts."
        self.send(
            self.agent, "POST", f"/conversations/{name}/end", {"messages": [{"role": "user", "text": said}]}
        )
        self.send(self.admin, "GET", f"/conversations/{name}")

    def consolidate(self) -> None:
        self.send(self.admin, "POST", f"{self.space}/consolidate", {})

    def erase(self) -> None:
        choices = [
            (f"/customers/{self.customer}/erase", None),
            (f"{self.space}/erase", {"scope": self.scope}),
        ]
        if self.facts:
            choices.append((f"{self.facts.pop()}/erase", None))
        self.send(self.admin, "POST", *self.random.choice(choices))
