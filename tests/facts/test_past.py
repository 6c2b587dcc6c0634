"""`as_of` gives what was live at a moment, in its wording then."""

import pytest
from django.urls import reverse
from django.utils import timezone

from facts.actions.forgetting import find_meant, forget
from facts.actions.writing import write
from facts.call_summaries import CallSummary
from facts.inputs import SummaryInput
from spaces.access import Grant

SCOPE = {"customer": "c-1", "agent": "helper"}
JANUARY, FEBRUARY, MARCH, APRIL, JUNE, JULY = (f"2024-{month:02}-10T09:00Z" for month in (1, 2, 3, 4, 6, 7))


def now():
    return timezone.now().isoformat()


def known(api, moment, **more):
    """What the list gives, which a recall and a search must give too."""
    listed = sorted(api.contents(as_of=moment, **more))
    assert sorted(api.recall(as_of=moment, **more)) == listed
    for content in listed:
        assert content in api.recall(content, as_of=moment, **more)
        assert content in api.contents(q=content, as_of=moment, **more)
    return listed


def merged(api):
    """Three events that consolidation has merged, and a moment before it did."""
    members = [
        api.write("Ordered a kettle", kind="event", observed_at=day, scope=SCOPE)
        for day in (JANUARY, MARCH, JUNE)
    ]
    before = now()
    assert api.consolidate()["merged"] == 1
    return members, before


def test_every_moment_of_a_history_reads_as_it_did_then(api):
    seen = []

    def step(result=None):
        seen.append((now(), api.all("facts", state="all")))
        return result

    api.configure(supersede_on_conflict=True)
    step()
    bees = step(api.write("Keeps bees", metadata={"hives": 2}))
    step(api.write("Lives in Leeds", key="city"))
    step(api.write("keeps bees.", importance=0.9))
    history = f"facts/{bees['id']}/history"
    step(api.post(f"{history}/{api.all(history)[0]['id']}/split"))
    replaced = step(api.replace(bees, "Keeps goats", kind="profile", metadata={}))
    undone = step(api.undo(replaced))
    step(api.undo(undone))
    step(api.exclude(bees))
    step(api.post(f"facts/{bees['id']}/restore"))
    step(api.undo(step(api.write("Lives in York", key="city"))))
    step(api.write("Lives in Hull", key="city"))
    step(api.post("expire", {"ids": [bees["id"]]}))
    for moment, facts in seen:
        assert api.all("facts", state="all", as_of=moment) == facts
        assert known(api, moment) == sorted(fact["content"] for fact in facts if fact["state"] == "live")


def test_a_replacement_holds_from_the_time_that_it_answers_with(api):
    fact = api.write("Keeps bees")
    replaced = api.replace(fact, "Drives a van")
    assert known(api, fact["created_at"]) == ["Keeps bees"]
    assert known(api, replaced["written_at"]) == ["Drives a van"]
    assert api.contents(as_of=fact["created_at"], contains="van") == []


def test_a_fact_that_has_expired_was_live_until_then(api, agent, later):
    api.write("Is in Rome", ttl_seconds=60, scope=SCOPE)
    before = now()
    later(hours=1)
    assert [fact["state"] for fact in agent.all("facts", as_of=before, scope=SCOPE)] == ["live"]
    assert (known(agent, before, scope=SCOPE), known(agent, now(), scope=SCOPE)) == (["Is in Rome"], [])


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (0, 2, 1), (2, 0, 1)])
@pytest.mark.parametrize("in_batch", [False, True])
def test_backdated_facts_follow_each_other_as_observed(api, order, in_batch):
    api.configure(supersede_on_conflict=True)
    homes = [("Lives in Leeds", JANUARY), ("Lives in York", MARCH), ("Lives in Hull", JUNE)]
    facts = [{"content": homes[each][0], "observed_at": homes[each][1], "key": "city"} for each in order]
    for batch in [facts] if in_batch else [[fact] for fact in facts]:
        api.post("facts/batch", {"facts": batch})
    found = [api.contents(as_of=moment) for moment in ("2023-01-01", FEBRUARY, APRIL, JULY, now())]
    assert found == [[], ["Lives in Leeds"], ["Lives in York"], ["Lives in Hull"], ["Lives in Hull"]]


def test_a_restated_fact_dates_from_its_first_observation(api):
    api.post(
        "facts/batch", {"facts": [{"content": "Keeps bees", "observed_at": at} for at in (JUNE, JANUARY)]}
    )
    assert [fact["observed_at"][:7] for fact in api.all("facts", as_of=FEBRUARY)] == ["2024-01"]


def test_a_backdated_write_that_was_undone_counts_only_while_it_was_stored(api):
    fact = api.write("Keeps bees", observed_at=JANUARY)
    api.undo(fact)
    assert (known(api, FEBRUARY), known(api, fact["created_at"])) == ([], ["Keeps bees"])


def test_both_sides_of_a_conflict_were_live_until_someone_decided(api):
    both = ["Lives in Leeds", "Lives in York"]
    api.write_all(both, key="city")
    before = now()
    api.post(f"review/{api.all('review')[0]['id']}", {"decision": "keep_second"})
    assert (known(api, before), known(api, now())) == (both, both[1:])


def test_a_held_fact_was_not_live(api, agent):
    api.exclude(api.write("Is allergic to peanuts", scope=SCOPE))
    assert api.write("Has a peanut allergy", scope=SCOPE)["state"] == "held"
    before = now()
    api.post(f"review/{api.all('review')[0]['id']}", {"decision": "keep_second"})
    assert known(api, before, scope=SCOPE) == known(agent, before, scope=SCOPE) == []
    assert known(agent, now(), scope=SCOPE) == ["Has a peanut allergy"]


def test_members_stood_alone_before_consolidation_and_an_agent_never_gets_an_excluded_one(api, agent):
    members, before = merged(api)
    whole, after = api.contents(), now()
    assert known(api, before, scope=SCOPE) == ["Ordered a kettle"] * 3
    assert known(agent, after, scope=SCOPE) == whole
    api.replace(members[0], "Ordered a toaster")
    api.exclude(members[0])
    assert known(api, after, scope=SCOPE) == whole
    assert [fact["id"] for fact in agent.all("facts", as_of=after, scope=SCOPE)] == [
        each["id"] for each in members[1:]
    ]
    api.exclude(api.all("facts")[0])
    assert known(agent, before, scope=SCOPE) == known(agent, after, scope=SCOPE) == []


@pytest.mark.parametrize("how", ["exclude", "expire", "undo"])
def test_what_was_taken_away_stays_away_from_agents(api, agent, how):
    fact = api.write("Keeps bees", scope=SCOPE)
    before = now()
    removal = api.undo(fact) if how == "undo" else api.post(how, {"ids": [fact["id"]]})
    assert known(api, before, scope=SCOPE) == ["Keeps bees"]
    assert known(agent, before, scope=SCOPE) == agent.recall("bees", as_of=before, scope=SCOPE) == []
    assert agent.all("/customers/c-1/memories", as_of=before) == []
    api.undo(removal)
    assert known(agent, before, scope=SCOPE) == ["Keeps bees"]


def test_a_request_to_be_forgotten_hides_superseded_facts_from_agents(api, agent, space):
    api.configure(supersede_on_conflict=True)
    before = api.write("Lives in Leeds", key="city", scope=SCOPE)["created_at"]
    api.write("Lives in York", key="city", scope=SCOPE)
    assert known(agent, before, scope=SCOPE) == ["Lives in Leeds"]
    forget(find_meant(Grant(space), {"customer": "c-1"}, None), SCOPE, run="call", turn=0)
    assert known(agent, before, scope=SCOPE) == []


def test_an_agent_gets_a_summary_without_what_has_been_excluded(api, agent, grant):
    issue, promise = "My kettle leaks from the base", "We will send a courier on Friday"
    content = str(CallSummary(issue=[issue], promised=[promise]))
    write(grant, [SummaryInput(content=content, quote=issue, scope=SCOPE)])
    fact = api.write(issue, scope=SCOPE)
    before = now()
    api.exclude(fact)
    assert content in api.contents(as_of=before)
    (told,) = agent.all("/customers/c-1/memories", as_of=before)
    assert promise in told["content"]
    assert "kettle" not in str(told)


def test_erased_text_never_returns(api):
    members, before = merged(api)
    after = now()
    api.post(f"facts/{members[0]['id']}/erase", {})
    for moment in (before, after):
        assert [fact["id"] for fact in api.all("facts", as_of=moment, state="all")] == [
            each["id"] for each in members[1:]
        ]


def test_a_read_of_the_past_is_logged_and_is_not_use(api, agent):
    fact = api.write("Keeps bees", scope=SCOPE, observed_at=JANUARY)
    assert agent.recall("bees", as_of=MARCH, scope=SCOPE) == ["Keeps bees"]
    assert "Keeps bees" in agent.post("/agents/helper/context", {"as_of": MARCH, "scope": SCOPE})["text"]
    assert agent.recall(as_of=MARCH, scope={"customer": "c-2"}) == []
    assert api.fact(fact)["times_reused"] == 0
    assert {event["detail"]["as_of"][:7] for event in api.all("events", verb="recall")} == {"2024-03"}


@pytest.mark.parametrize("action", ["expire", "exclude", "restore"])
def test_bulk_changes_refuse_the_past(api, console, action):
    ids = [api.write("Keeps bees")["id"]]
    assert "as_of" in api.post(action, {"ids": ids, "as_of": now()}, 422)["detail"]
    assert "as_of" in api.post(action, {"ids": ids}, 422, as_of=now())["detail"]
    console.post(
        reverse("change_facts", args=["support"]) + "?as_of=2024-03-01", {"action": action, "ids": ids}
    )
    assert api.contents() == ["Keeps bees"]


def test_a_graph_is_walked_as_it_was_and_within_the_filters(api):
    api.configure(form="graph")
    triples = [("person:alice", "works_at", "org:acme"), ("org:acme", "based_in", "city:busan")]
    written = api.post(
        "triples",
        {
            "triples": [
                dict(zip(("subject", "relationship", "object"), each, strict=True)) for each in triples
            ]
        },
    )["items"]
    before = now()
    api.exclude(written[0])
    found = api.post("recall", {"query": "alice", "as_of": before})["items"]
    assert [hit["id"] for hit in found if hit["parts"]["graph"]] == [each["id"] for each in written]
    assert api.recall("acme", kind="note") == []


@pytest.mark.parametrize("path", ["/spaces/support/facts", "/spaces/support/recall", "/customers/c-1"])
def test_a_page_shows_a_past_day_and_offers_no_change(api, console, path):
    fact = api.write("Keeps bees", scope=SCOPE, observed_at=MARCH)
    api.replace(fact, "Drives a van")
    asked = {"scope": "customer=c-1, agent=helper", "fact": fact["id"]}
    page = console.get(path, asked | {"as_of": "2024-03-10"}).text
    assert "Keeps bees" in page
    assert "Back to today" in page
    assert not [
        each for each in ("Drives a van", "/exclude", "/remove", '/erase"', 'name="ids"') if each in page
    ]
    assert "Keeps bees" not in console.get(path, asked | {"as_of": "2024-03-09"}).text
    assert "Enter a valid date" in console.get(path, {"as_of": "soon"}).text
    assert console.get(path, {"as_of": "0001-01-01"}).status_code == 200


def test_what_an_erased_fact_superseded_was_live_until_then(api):
    api.configure(supersede_on_conflict=True)
    api.write("Daejeon", scope=SCOPE, key="city")
    before = now()
    newer = api.write("Ulsan", scope=SCOPE, key="city")
    api.post(f"facts/{newer['id']}/erase", {})
    assert (known(api, before, scope=SCOPE), known(api, now(), scope=SCOPE)) == (["Daejeon"], [])
