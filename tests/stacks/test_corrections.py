"""The tools `update`, `forget` and `report`."""

import pytest

from spaces.models import Change
from tests.client import tables_holding
from tests.customers.conftest import hire

SCOPE = {"customer": "c-1"}
CHANGES = [("update", {"content": "Lives in Busan"}), ("forget", {})]
CALLS = [*CHANGES, ("report", {"verdict": "wrong"})]


@pytest.fixture
def use(api):
    desk = hire(api, "desk")

    def use(tool, fact=None, status=None, scope=SCOPE, run=None, **arguments):
        body = {"arguments": arguments | {"id": fact and fact["id"]}, "scope": scope, "run": run}
        return desk.post(f"/agents/desk/tools/{tool}", body, status)

    use.desk = desk
    return use


@pytest.fixture
def fact(api):
    return api.write("Lives in Seoul", scope=SCOPE | {"agent": "desk"})


def attach(api, **options):
    api.call("PATCH", "/agents/desk", {"spaces": [{"space": "support", **options}]})


def test_recall_gives_ids(use, fact):
    recalled = use("recall", query="Where do they live?")
    assert recalled["ids"] == [fact["id"]]
    assert f"\n- [id {fact['id']}] " in recalled["text"]


@pytest.mark.parametrize(("tool", "arguments"), CHANGES)
def test_a_change_reaches_copies_and_can_be_undone(use, api, fact, tool, arguments):
    api.write("Lives in Seoul", scope=SCOPE)
    theirs = api.write("Lives in Seoul", scope={"customer": "c-2"})
    changed = use(tool, fact, **arguments)
    assert "Seoul" not in use("recall")["text"]
    assert api.contents(scope=SCOPE) == [*arguments.values()] * 2
    assert api.fact(theirs)["version"] == theirs["version"]
    for each in (changed, *changed["copies"]):
        api.undo(each)
    assert api.contents() == ["Lives in Seoul"] * 3


def test_nothing_outside_the_scope_is_found(use, api):
    for scope in ({"customer": "c-2"}, SCOPE | {"agent": "other"}):
        theirs = api.write("Lives in Seoul", scope=scope)
        for tool, arguments in CALLS:
            assert "no memory" in use(tool, theirs, 404, **arguments)["detail"]


@pytest.mark.parametrize("wider", [{}, {"agent": "desk"}, {"company": "acme"}])
def test_what_others_share_can_only_be_reported_unless_shared_writes_are_allowed(use, api, wider):
    shared, scope = api.write("Lives in Seoul", scope=wider), SCOPE | {"company": "acme"}
    for tool, arguments in CHANGES:
        use(tool, shared, 403, scope, **arguments)
    use("report", shared, scope=scope, verdict="wrong")
    assert api.contents(view="reported") == ["Lives in Seoul"]
    attach(api, shared_writes=True)
    assert use("forget", shared, scope=scope)["outcome"] == "forgotten"


def test_a_persons_note_is_never_changed(use, api):
    api.post("/spaces", {"slug": "wiki", "form": "wiki"})
    note = api.post("/spaces/wiki/facts", {"content": "Lives in Seoul", "scope": SCOPE})
    attach(api, space="wiki", shared_writes=True)
    for tool, arguments in CHANGES:
        assert "A person wrote" in use(tool, note, 403, **arguments)["detail"]


@pytest.mark.parametrize("approve_first", [False, True])
def test_a_draft_changes_nothing_and_traces_the_update(use, api, fact, approve_first):
    attach(api, approve_first=approve_first)
    run, before = use.desk.start(draft=True)["id"], Change.objects.count()
    assert [use(tool, fact, run=run, **arguments)["event"] for tool, arguments in CALLS] == [None] * 3
    assert (Change.objects.count(), api.contents()) == (before, ["Lives in Seoul"])
    (write,) = api.get(f"/conversations/{run}")["trace"]["writes"]
    assert (write["content"], write["held"]) == ("Lives in Busan", approve_first)


def test_an_update_is_masked_and_keeps_to_never_remember(use, api, fact):
    use("update", fact, content="Pays with card 4111 1111 1111 1111")
    api.call("PATCH", "/agents/desk", {"never_remember": ["I earn 50,000 a year"]})
    assert use("update", fact, content="I earn 72,000 a year")["outcome"] == "dropped"
    assert api.contents()[0].startswith("Pays with card")
    assert tables_holding("4111 1111") == tables_holding("72,000") == set()


def test_with_approve_first_an_update_waits_in_review(use, api, fact, console):
    attach(api, approve_first=True)
    assert use("update", fact, content="Lives in Busan")["outcome"] == "held"
    assert api.contents() == api.contents(view="reported") == ["Lives in Seoul"]
    assert api.reviews() == [("held", "Lives in Busan")]
    assert f"it replaces #{fact['id']}" in console.get("/spaces/support/review").text
    approval = api.post(f"review/{api.all('review')[0]['id']}", {"decision": "keep_first"})
    assert (api.contents(), api.reviews()) == (["Lives in Busan"], [])
    api.undo(approval)
    assert api.contents() == ["Lives in Seoul"]


def test_a_useful_fact_is_counted(use, api, fact):
    use("report", fact, verdict="useful")
    assert api.fact(fact)["times_useful"] == 1


def test_a_customer_whose_memory_is_off_gets_no_update(use, api, fact):
    api.call("PATCH", "/customers/c-1", {"memory_enabled": False})
    assert use("update", fact, content="Lives in Busan")["outcome"] == "dropped"
    assert tables_holding("Busan") == set()
