"""Runs, customers and their details are seen through spaces, as facts are."""

import pytest

from spaces.actions.keys import create_key
from spaces.models import Space
from tests.client import Api
from tests.conftest import log_in, person
from tests.customers.conftest import Desk, hire

ALLERGY = "I am allergic to peanuts"


def open_desk(api, slug, *read):
    api.post("/spaces", {"slug": slug})
    desk = hire(
        api, slug, spaces=[{"space": slug, "auto_remember": True}, *({"space": each} for each in read)]
    )
    desk.space = slug
    return desk


def staff(role, *slugs):
    return Api(create_key(None, role, role, list(Space.objects.filter(slug__in=slugs)))[1], slugs[0])


@pytest.fixture
def clinic(api):
    api.post("/spaces", {"slug": "handbook", "form": "wiki"})
    api.call("PUT", "/attributes/city", {})
    return open_desk(api, "clinic", "handbook")


@pytest.fixture
def shop(api, clinic):
    return open_desk(api, "shop", "handbook")


@pytest.mark.parametrize("role", ["operator", "support"])
def test_a_space_that_a_run_only_reads_gives_no_sight_of_it(clinic, role):
    run = clinic.talk(ALLERGY)["id"]
    reader, owner = staff(role, "handbook"), staff(role, "clinic")
    for path in (f"/conversations/{run}", f"/runs/{run}", "/customers/c-1", "/customers/c-1/memories"):
        reader.get(path, status=404)
        owner.get(path)
    reader.call("PATCH", "/customers/c-1", {"name": "Eve"}, status=404)
    assert reader.all("/customers") == []


def test_writing_under_a_runs_name_gives_no_sight_of_it(clinic):
    run, reader = clinic.talk(ALLERGY)["id"], staff("operator", "handbook")
    reader.write("A note", run=run, scope={"customer": "c-1", "agent": "clinic"})
    reader.post("facts", {"content": "A note", "run": run}, status=404)
    assert reader.all("/runs") == []


def test_a_run_belongs_to_a_space_that_its_agent_wrote_to(api, space, agent):
    agent.post("/conversations", {"id": "call", "customer": "c-1", "channel": "phone"})
    operator = staff("operator", "support")
    operator.get("/runs/call", status=404)
    agent.write("Likes tea", run="call")
    assert operator.get("/runs/call")["trace"]["writes"][0]["content"] == "Likes tea"


def test_a_trace_shows_only_the_reads_of_the_spaces_granted(clinic):
    run = clinic.start()["id"]
    clinic.post("/agents/clinic/context", {"query": "hours", "run": run})
    for slugs in (["clinic"], ["clinic", "handbook"]):
        reads = staff("operator", *slugs).get(f"/runs/{run}")["trace"]["reads"]
        assert sorted(read["space"] for read in reads) == slugs


def test_a_key_transfers_beyond_its_spaces_only_once_an_admin_allows_it(api, clinic, shop):
    hire(api, "returns", spaces=[{"space": "shop", "auto_remember": True}])
    shop.post(f"/conversations/{shop.start()['id']}/transfer", {"agent": "returns"})
    started = shop.start()
    transfer = f"/conversations/{started['id']}/transfer"
    assert "admin" in shop.post(transfer, {"agent": "clinic"}, status=403)["detail"]
    assert api.call("PATCH", "/agents/shop", {"transfers_to": ["clinic"]})["transfers_to"] == ["clinic"]
    shop.post(transfer, {"agent": "clinic"})
    clinic.finish(clinic.end(started, ALLERGY))
    assert (clinic.memories(), shop.get(f"/conversations/{started['id']}")["messages"]) == ([ALLERGY], [])
    staff("operator", "shop").get(f"/runs/{started['id']}", status=404)


def test_an_agent_that_lost_a_space_reads_its_transcripts_no_more(api, clinic):
    clinic.talk(ALLERGY)
    run = clinic.talk("I live in Ulsan")["id"]
    api.call("PATCH", "/agents/clinic", {"spaces": [{"space": "handbook"}]})
    assert not {"Ulsan", "peanuts"} & set(
        str(clinic.get(f"/conversations/{run}")).replace('"', " ").replace("'", " ").split()
    )


@pytest.mark.parametrize("by_admin", ["before", "after", None])
def test_a_key_learns_only_what_it_supplied_of_another_spaces_customer(api, clinic, shop, by_admin):
    identity = {"name": "Ana Ruiz", "phone": "010-0000-1234"}
    if by_admin == "before":
        api.call("PATCH", "/customers/c-1", identity)
    clinic.start(**{} if by_admin else identity)
    if by_admin == "after":
        api.call("PATCH", "/customers/c-1", identity)
    shop.get("/customers/c-1", status=404)
    shop.start(name="Bo")
    shop.talk(ALLERGY)
    assert [shop.get("/customers/c-1")[name] for name in identity] == ["Bo", ""]
    for reader in (clinic, api, staff("support", "clinic")):
        assert identity.items() <= reader.get("/customers/c-1").items()


def test_a_correction_by_an_admin_reaches_the_spaces_that_know_the_customer(api, clinic):
    clinic.start(name="Anna")
    corrected = api.call("PATCH", "/customers/c-1", {"name": "Ana"})
    assert (clinic.get("/customers/c-1")["name"], api.all("/customers", q="anna")) == ("Ana", [])
    api.undo(corrected)
    assert clinic.get("/customers/c-1")["name"] == api.get("/customers/c-1")["name"] == "Anna"


def test_a_value_stays_in_the_space_where_it_was_learnt(api, clinic, shop):
    clinic.talk("My city is Denver")
    assert "Denver" not in shop.briefing()
    shop.talk("My city is Testville")
    assert ('"city": "Denver"' in clinic.briefing(), "Testville" in clinic.briefing()) == (True, False)
    shop.call("PATCH", "/customers/c-1", {"attributes": {"city": "Nowhere"}})
    helpdesk = staff("support", "clinic")
    assert helpdesk.get("/customers/c-1")["attributes"] == {"city": "Denver"}
    assert [len(helpdesk.all("/customers", attributes={"city": city})) for city in ("Denver", "Nowhere")] == [
        1,
        0,
    ]


def test_what_an_admin_sets_holds_everywhere_and_others_clear_it_only_for_their_own_customer(
    api, clinic, shop
):
    for customer in ("c-1", "c-2"):
        api.call("PATCH", f"/customers/{customer}", {"attributes": {"city": "Ulsan"}})
        assert "Ulsan" in clinic.briefing(customer)
    assert "Ulsan" in shop.briefing("c-2")
    helpdesk, cleared = staff("support", "clinic"), {"attributes": {"city": None}}
    helpdesk.call("PATCH", "/customers/c-1", cleared)
    helpdesk.call("PATCH", "/customers/c-2", cleared, status=403)
    assert [each["attributes"] for each in api.all("/customers")] == [{}, {"city": "Ulsan"}]


def test_a_second_key_widens_no_other(api, clinic, shop):
    made = api.post("/keys", {"name": "second", "role": "agent", "agent": "shop", "spaces": ["clinic"]})
    second = Desk(made["key"], "clinic")
    assert (
        sorted(made["spaces"]) == api.all("/events")[0]["detail"]["spaces"] == ["clinic", "handbook", "shop"]
    )
    second.write("Likes tea", scope={"customer": "c-1"})
    assert "Likes tea" in second.briefing()
    assert shop.briefing() == ""
    Api(shop.key, "clinic").post("recall", {}, status=404)
    access = f"/spaces/clinic/access/{made['actor']['id']}"
    api.call("DELETE", access)
    second.post("recall", {}, status=404)


def test_the_key_form_offers_existing_agents(console, api, clinic):
    assert '<option value="clinic"' in console.get("/keys/new").text
    assert console.post("/keys/new", {"name": "k", "role": "agent", "agent": "clinik"}).context["form"].errors
    assert [agent["slug"] for agent in api.all("/agents")] == ["clinic"]


@pytest.mark.parametrize("scope", [{}, {"agent": "clinic"}])
def test_a_write_in_a_run_that_names_no_owner_takes_the_runs_scope(api, clinic, scope):
    run, admin = clinic.start()["id"], Api(api.key, "clinic")
    fields = {"run": run, "scope": scope}
    admin.write("Has diabetes", **fields)
    admin.post("triples", {"triples": [{"subject": "n:a", "relationship": "to", "object": "n:b", **fields}]})
    admin.post("import", {"rows": [{"line": 1, "fact": {"content": "Keeps bees", **fields}}]})
    assert [fact["scope"] for fact in admin.all("facts")] == [{"customer": "c-1", "agent": "clinic"}] * 3


def test_a_reactivated_person_logs_in_again(api, client):
    browser = log_in(client, person("grace", "operator"))
    assert browser.get("/").status_code == 200
    for active in (False, True):
        api.call("PATCH", "/people/grace", {"active": active})
    assert browser.get("/")["Location"].startswith("/login")
