import pytest

from spaces.models import Event
from tests.client import Api, tables_holding, work
from tests.conftest import at_once, log_in
from tests.customers.conftest import Desk

ALLERGY = "I am allergic to quillwort"
SCOPE = {"customer": "c-1", "agent": "desk"}


def test_a_draft_previews_what_keeping_it_then_does(desk, api):
    api.call("PUT", "/attributes/city", {})
    draft = desk.talk(ALLERGY, "My city is Denver", draft=True)
    trace = draft["trace"]
    assert [(each["name"], each["value"]) for each in trace["attributes"]] == [("city", "Denver")]
    assert (api.contents(), api.all("/customers"), draft["briefing"]["text"]) == ([], [], "")
    desk.finish(desk.post(f"/conversations/{draft['id']}/keep"))
    assert ALLERGY in trace["next_briefing"]["text"]
    assert sorted(trace["next_briefing"]["text"].splitlines()) == sorted(desk.briefing().splitlines())


def test_a_draft_previews_a_request_to_forget_and_forgets_nothing(desk):
    desk.talk(ALLERGY)
    draft = desk.talk("Please forget everything you know about me", draft=True)
    assert (draft["trace"]["next_briefing"]["text"], desk.memories()) == ("", [ALLERGY])


@pytest.mark.django_db(transaction=True)
def test_keeping_twice_at_once_makes_one_run(desk, api):
    path = f"/conversations/{desk.talk(ALLERGY, draft=True)['id']}/keep"
    first, second = at_once(*[lambda: Desk(desk.key).post(path)] * 2)
    work()
    assert (first["id"], len(api.all("/runs"))) == (second["id"], 2)
    assert [fact["times_written"] for fact in api.all("facts")] == [1]


def test_keeping_leaves_out_what_was_off_the_record_and_no_more(desk):
    turns = [("agent", "Go on"), "I am allergic to quillwort. Please don't write that down."]
    draft = desk.talk("I live in Ulsan", *turns, draft=True)
    desk.finish(desk.post(f"/conversations/{draft['id']}/keep"))
    assert desk.memories() == [each["content"] for each in draft["trace"]["writes"]] == ["I live in Ulsan"]
    assert tables_holding("quillwort") == set()


def test_only_an_ended_draft_can_be_kept(desk):
    for run in (desk.start(draft=True), desk.talk(ALLERGY)):
        assert "draft" in desk.post(f"/conversations/{run['id']}/keep", {}, 409)["detail"]


@pytest.mark.parametrize("what", ["fact", "customer", "space"])
def test_erasure_reaches_drafts(desk, api, what):
    api.call("PUT", "/attributes/allergy", {})
    draft = desk.talk("My allergy is quillwort", "I live in Ulsan", draft=True)
    desk.finish(desk.post(f"/conversations/{draft['id']}/keep"))
    later = desk.talk("I have a dog", draft=True)
    assert "quillwort" in later["trace"]["next_briefing"]["text"]
    if what == "fact":
        (fact,) = (each for each in api.all("facts") if "quillwort" in each["content"])
        api.post(f"facts/{fact['id']}/erase", {})
        assert "Ulsan" in str(api.get(f"/conversations/{draft['id']}")["trace"]["writes"])
    elif what == "customer":
        api.post("/customers/c-1/erase", {})
    else:
        api.call("DELETE", "/spaces/support?confirm=support")
    assert tables_holding("quillwort") == set()


def test_a_preview_shows_only_the_viewers_spaces(desk, api, client, operator):
    api.post("/spaces", {"slug": "clinic"})
    Api(api.key, "clinic").write(ALLERGY, scope=SCOPE)
    spaces = [{"space": "support", "auto_remember": True}, {"space": "clinic"}]
    api.call("PATCH", "/agents/desk", {"spaces": spaces})
    draft = desk.talk("I live in Ulsan", draft=True)
    page = log_in(client, operator).get(f"/runs/{draft['id']}").text
    assert ALLERGY in draft["trace"]["next_briefing"]["text"]
    assert ("would follow" in page, ALLERGY in page, "Keep this" in page) == (True, False, False)


@pytest.mark.parametrize("is_old", [False, True])
def test_a_trace_shows_the_wording_that_was_given_then(desk, api, is_old):
    fact = desk.write("Likes tea", scope=SCOPE)
    runs = [desk.start()]
    replaced = api.call("PUT", f"facts/{fact['id']}", {"content": "Likes coffee"})
    runs.append(desk.start())
    api.post(f"/events/{replaced['event']}/undo")
    for event in Event.objects.filter(verb="brief") if is_old else []:
        del event.detail["results"][0]["version"]
        event.save()
    given = [api.get(f"/runs/{run['id']}")["trace"]["reads"][0]["results"][0] for run in runs]
    assert [(each["summary"], each["changed"]) for each in given] == [
        ("Likes tea", False),
        ("Likes coffee", True),
    ]


def test_filters_match_part_of_a_text(desk, api, console):
    api.call("PUT", "/attributes/city", {})
    desk.start("maren-17", id="spring call")
    desk.start("theo", id="other")
    api.call(
        "PATCH", "/customers/maren-17", {"phone": "010-0000-1234", "attributes": {"city": "울산 Nam-gu"}}
    )
    for query in ("name=SPRING", "scope=aren", "scope=customer%3Dmaren-17&agent=es"):
        assert [run.name for run in console.get(f"/runs?{query}").context["page"].items] == ["spring call"]
    for query in ("a.city=울산", "a.city=nam", "q=001234"):
        assert [each.code for each, _ in console.get(f"/customers?{query}").context["page"].items] == [
            "maren-17"
        ]
    assert [run["id"] for run in api.all("/runs", scope_text="aren")] == ["spring call"]
    found = [api.all("/customers", attributes='{"city": "nam"}', partly=partly) for partly in (True, False)]
    assert [len(each) for each in found] == [1, 0]
