"""Random writes, exclusions, replacements, consolidations and undos lose no text and cross no scope."""

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from facts.models import Write

TEXTS = [
    "Her son is allergic to sesame",
    "Her son is allergic to cashews",
    "Her son is allergic to shrimp",
    "Her son is not allergic to sesame",
    "her son is allergic to sesame.",
    "Lives in Daejeon",
    "Lives in Ulsan",
]
CUSTOMERS = ["ash", "birch"]
texts, picks = st.sampled_from(TEXTS), st.integers(0, 99)
writes = st.tuples(st.just("write"), texts, st.sampled_from(CUSTOMERS))
steps = st.one_of(
    writes,
    writes,
    st.tuples(st.just("replace"), texts, picks),
    st.tuples(st.sampled_from(["exclude", "restore", "undo", "consolidate"]), st.none(), picks),
)


def snapshot(api):
    return [{**fact, "recalled_at": None} for fact in api.all("facts", state="all")]


def take(api, step, events):
    """Returns the response, and for a write the text with its customer."""
    verb, text, pick = step
    facts = api.all("facts", state="all")
    if verb == "write":
        return api.write(text, scope={"customer": pick}), (text, pick)
    if verb == "consolidate":
        return api.consolidate(), None
    fact = facts[pick % len(facts)] if facts else {"id": 0, "scope": {}}
    method, path, body = {
        "replace": ("PUT", f"facts/{fact['id']}", {"content": text}),
        "exclude": ("DELETE", f"facts/{fact['id']}", None),
        "restore": ("POST", f"facts/{fact['id']}/restore", None),
        "undo": ("POST", f"/events/{events[pick % len(events)]}/undo", None),
    }[verb]
    response = api.send(method, path, body)
    assert response.status_code in (200, 404, 409), response.content
    said = (text, fact["scope"]["customer"]) if text and response.status_code == 200 else None
    return response.json(), said


@settings(
    max_examples=30,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.booleans(), st.lists(writes, min_size=3, max_size=6), st.lists(steps, min_size=6, max_size=14))
def test_no_text_is_lost_and_no_scope_is_crossed(api, supersede, first, rest):
    with transaction.atomic():
        api.configure(supersede_on_conflict=supersede, min_relevance=0)
        events, said, states = [], set(), []
        for step in first + rest:
            before = snapshot(api)
            answer, statement = take(api, step, events)
            said |= {statement} - {None}
            if "event" in answer and api.get(f"/events/{answer['event']}")["undoable"]:
                events.append(answer["event"])
                states.append(before)
            check(api, said)
        if not any(step[0] == "undo" for step in rest):
            for event, before in zip(events[::-1], states[::-1], strict=True):
                api.undo({"event": event})
                assert snapshot(api) == before
        transaction.set_rollback(True)


def check(api, said):
    kept = Write.objects.exclude(outcome="merged").values_list("content", "fact__scope__labels__customer")
    assert set(kept) == said
    facts = api.all("facts", state="all")
    by_id = {fact["id"]: fact for fact in facts}
    for fact in facts:
        assert all((line, fact["scope"]["customer"]) in said for line in fact["content"].splitlines())
        if fact["state"] == "consolidated":
            assert by_id[fact["successor"]]["scope"] == fact["scope"]
    for customer in CUSTOMERS:
        live = {
            fact["id"] for fact in facts if fact["state"] == "live" and fact["scope"]["customer"] == customer
        }
        found = api.post(
            "recall", {"query": "son allergic lives", "scope": {"customer": customer}, "limit": 50}
        )
        assert {fact["id"] for fact in found["items"]} == live
