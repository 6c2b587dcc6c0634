"""A dump, a backup and space archives from the first release are whole, and work."""

import json

import pytest

from facts.queries.presets import PRECISE
from tests.server.fixtures import log_in
from tests.upgrade.calls import Caller, turns
from tests.upgrade.conftest import FOLDER, RELEASE

# An upgrade may add a preset or a log entry, and each start makes a key for the command line.
MAY_GROW = {"/presets": "name", "/events": "id", "/keys": "id"}
# As the changelog says.
REWORDED = {
    "rehearse": "dry_run",
    "Blended, then English facts are reranked by a cross-encoder. Slower.": str(PRECISE.description),
}


def differences(then, now, place):
    """Where `now` lacks or contradicts something in `then`. New fields are no difference."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            if name not in now:
                yield f"{place}.{name} is gone"
            elif name == "used_at":  # Asking uses a key.
                yield from differences(bool(value), bool(now[name]), f"{place}.{name}")
            else:
                yield from differences(value, now[name], f"{place}.{name}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif then != now and now != REWORDED.get(str(then), then):
        yield f"{place} was {then!r}, and is {now!r}"


def remembered(admin, customer, word):
    return [fact for fact in admin.items(f"/customers/{customer}/memories") if word in fact["content"]]


def logged_in(upgraded, username):
    response = log_in(upgraded.server.url, username, RELEASE["password"])
    assert response.status_code == 302
    return Caller(upgraded.server, cookies=response.cookies)


def test_a_difference_is_anything_but_a_new_field():
    then = {"items": [{"id": 1, "name": "a"}]}
    assert not list(differences(then, {"items": [{"id": 1, "name": "a", "new": 2}]}, ""))
    for items in ([], [{"id": 1}], [{"id": 1, "name": "b"}], then["items"] * 2):
        assert list(differences(then, {"items": items}, ""))


def test_every_answer_holds_all_that_the_release_answered(upgraded):
    found = []
    for path, then in RELEASE["answers"].items():
        now = upgraded.first_answers[path]
        if name := MAY_GROW.get(path):
            then, now = ({item[name]: item for item in page["items"]} for page in (then, now))
        found += differences(then, now, path)
    assert not found, "\n".join(found)


def test_recall_finds_the_same(upgraded):
    best = [items[0]["content"] for items in upgraded.first_recalls]
    assert best == [each["best"] for each in RELEASE["recalls"]]


def test_the_past_can_be_read(upgraded):
    admin = upgraded.caller("admin")
    gone = [
        (space["slug"], fact)
        for space in admin.items("/spaces")
        for fact in admin.items(f"/spaces/{space['slug']}/facts?state=all")
        if fact["state"] in ("excluded", "consolidated")
    ]
    assert gone
    for slug, fact in gone:
        then = admin.items(f"/spaces/{slug}/facts?as_of={fact['created_at']}")
        assert fact["id"] in [each["id"] for each in then]


def test_keys_reach_what_they_did(upgraded):
    def spaces(key):
        return {space["slug"] for space in upgraded.caller(key).items("/spaces")}

    assert spaces("operator") == {"demo-graph"}
    assert spaces("agent") == {"demo-support", "demo-handbook"}
    assert spaces("billing") == {"billing"}
    assert upgraded.caller("revoked").status("/spaces") == 401


def test_a_pinned_key_stays_in_its_scope(upgraded):
    pinned = upgraded.caller("pinned")
    assert "땅콩" in pinned("POST", "/agents/demo-agent/context", query="땅콩 알레르기")["text"]
    assert pinned.status('/spaces/demo-support/facts?scope={"customer":"c-1002"}') == 403


def test_people_log_in_and_keep_their_grants(upgraded):
    assert logged_in(upgraded, "ada").status("/keys") == 200
    operator, support = logged_in(upgraded, "olga"), logged_in(upgraded, "sam")
    assert {space["slug"] for space in operator.items("/spaces")} == {"demo-support", "demo-graph"}
    assert [operator.status(f"/customers/{each}") for each in ("c-2001", "c-2002")] == [200, 404]
    assert [support.status(f"/customers/{each}") for each in ("c-2001", "c-2002")] == [404, 200]
    assert [support.status(f"/conversations/{each}") for each in ("introduced", "transferred")] == [404, 200]


def test_a_customer_is_found_by_the_number_given_at_the_start_of_a_call(admin):
    assert [each["name"] for each in admin.items("/customers?q=01000002001")] == ["한지우"]


def test_queued_jobs_run(admin):
    for job in RELEASE["jobs"].values():
        admin.finish(job)
    assert remembered(admin, "c-1006", "walnuts")
    assert remembered(admin, "c-1005", "복숭아")


@pytest.mark.parametrize(
    ("name", "key", "customer", "space"),
    [("open", "agent", "c-1001", "demo-support"), ("open-transferred", "billing", "c-1004", "billing")],
)
def test_an_open_conversation_is_ended_and_extracted(upgraded, admin, name, key, customer, space):
    said = turns("I am allergic to lobster")
    admin.finish(upgraded.caller(key)("POST", f"/conversations/{name}/end", messages=said)["job"])
    assert (space, name) in [(fact["space"], fact["run"]) for fact in remembered(admin, customer, "lobster")]


def test_a_new_call_is_briefed_and_overwrites_only_an_extracted_attribute(upgraded, admin):
    agent = upgraded.caller("agent")
    for customer, word, tier in [("c-2001", "새우", "Basic"), ("c-1003", "세금계산서", "Silver")]:
        started = agent("POST", "/conversations", id=f"new-{customer}", customer=customer, channel="phone")
        assert word in started["briefing"]["text"]
        said = turns("안녕하세요", "회원 등급이 어떻게 되세요?", "Basic이에요")
        admin.finish(agent("POST", f"/conversations/new-{customer}/end", messages=said)["job"])
        assert admin("GET", f"/customers/{customer}")["attributes"]["tier"] == tier


def test_old_facts_still_fold_and_suppress_their_restatements(upgraded):
    def outcome(content):
        scope = {"customer": "c-1006", "agent": "demo-agent"}
        return upgraded.caller("agent")("POST", "/spaces/demo-support/facts", content=content, scope=scope)[
            "outcome"
        ]

    assert outcome("Has the family meal kit delivered every other Friday") == "folded"
    assert outcome("Keeps bees on the roof") == "suppressed"


def test_an_exclusion_is_undone(admin):
    assert not remembered(admin, "c-1006", "oboe")
    admin("POST", f"/events/{RELEASE['events']['exclusion']}/undo")
    assert remembered(admin, "c-1006", "oboe")


def test_a_merge_is_undone(admin):
    path = "/spaces/demo-graph/entities/company:hanbit-inc"
    assert admin("GET", path)["entity"] == "company:hanbit"
    admin("POST", f"/events/{RELEASE['events']['merge']}/undo")
    assert admin("GET", path)["entity"] == "company:hanbit-inc"


def test_a_change_to_a_customer_is_undone(admin):
    admin("POST", f"/events/{RELEASE['events']['customer']}/undo")
    (customer,) = admin.items("/customers?q=01000001005")
    assert (customer["name"], customer["attributes"]) == ("이서윤", {})
    assert not admin.items("/customers?q=01000005005")


def test_a_waiting_pair_is_decided(admin):
    pair = RELEASE["answers"]["/spaces/demo-support/review"]["items"][0]
    admin("POST", f"/spaces/demo-support/review/{pair['id']}", decision="keep_both")
    assert pair["id"] not in [each["id"] for each in admin.items("/spaces/demo-support/review")]


def test_an_erased_customer_stays_erased(admin):
    assert (admin.status("/customers/c-2003"), admin.status("/conversations/erased")) == (404, 404)


def portable(facts, history):
    """Each fact with its writes, without the ids that an import gives anew."""

    def without_ids(row):
        return {name: value for name, value in row.items() if name not in ("id", "version", "successor")}

    rows = [without_ids(fact) | {"history": list(map(without_ids, history(fact["id"])))} for fact in facts]
    return sorted(
        rows, key=lambda row: (row["created_at"], row["content"], json.dumps(row["scope"], sort_keys=True))
    )


@pytest.mark.parametrize("slug", ["demo-support", "demo-graph", "demo-handbook"])
def test_an_archive_imports(upgraded, admin, slug):
    old, new, answers = f"/spaces/{slug}", f"/spaces/{slug}-copy", RELEASE["answers"]
    admin("POST", "/spaces", slug=f"{slug}-copy", form=answers[old]["form"])
    upgraded.server.run("import", FOLDER / f"{slug}.jsonl", "--space", f"{slug}-copy")

    then = portable(
        answers[f"{old}/facts?state=all&limit=200"]["items"],
        lambda id: answers[f"{old}/facts/{id}/history"]["items"],
    )
    now = portable(admin.items(f"{new}/facts?state=all"), lambda id: admin.items(f"{new}/facts/{id}/history"))
    assert list(differences(then, now, "facts")) == []
    pairs = (answers[f"{old}/review"]["items"], admin.items(f"{new}/review"))
    assert sorted(pair["contents"] for pair in pairs[0]) == sorted(pair["contents"] for pair in pairs[1])
    for path in (path for path in answers if path.startswith(f"{old}/entities/")):
        entity = {name: answers[path][name] for name in ("entity", "name", "aliases", "attributes")}
        assert list(differences(entity, admin("GET", path.replace(old, new)), path)) == []
    for each in (each for each in RELEASE["recalls"] if each["space"] == slug):
        assert admin("POST", f"{new}/recall", **each["question"])["items"][0]["content"] == each["best"]
