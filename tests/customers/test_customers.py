import pytest

from spaces.actions.keys import create_key
from tests.client import Api
from tests.customers.conftest import hire


def found(api, **query):
    return [customer["id"] for customer in api.all("/customers", **query)]


@pytest.mark.parametrize(
    "typed", ["010-0000-1234", "01000001234", "+82 (10) 0000 1234", "０１０ ００００ １２３４"]
)
def test_a_customer_is_found_by_phone_number_however_it_is_typed(desk, api, typed):
    desk.start("+82 10-0000-1234")
    desk.start("c-2", phone="010.0000.1234", name="김하늘")
    desk.start("+82 10-0000-1235")
    assert found(api, q=typed) == ["+82 10-0000-1234", "c-2"]
    assert found(api, q="하늘") == ["c-2"]


def test_extraction_fills_an_attribute_but_never_over_a_set_value(desk, api):
    api.call(
        "PUT",
        "/attributes/tier",
        {"label": "Membership tier", "type": "choice", "choices": ["Silver", "Gold"]},
    )
    api.call("PATCH", "/customers/c-2", {"attributes": {"tier": "silver"}})
    for customer in ("c-1", "c-2"):
        desk.talk("My membership tier is gold", customer=customer)
    assert (found(api, attributes={"tier": "Gold"}), found(api, attributes={"tier": "Silver"})) == (
        ["c-1"],
        ["c-2"],
    )
    assert api.get("/customers/c-1")["quotes"] == {"tier": "My membership tier is gold"}
    assert '"Membership tier": "Gold"' in desk.briefing()
    assert (
        "tier"
        in api.call("PATCH", "/customers/c-1", {"attributes": {"tier": "Bronze"}}, status=422)["detail"]
    )


def test_staff_see_customers_runs_and_memories_only_through_their_spaces(desk, api, space):
    api.post("/spaces", {"slug": "legal"})
    lawyer = hire(api, "lawyer", spaces=[{"space": "legal", "auto_remember": True}])
    secret = lawyer.talk("I am allergic to lawsuits", customer="c-1")
    lawyer.talk("I am allergic to lawsuits", customer="c-2")
    desk.talk("I live in Ulsan", customer="c-1")
    helpdesk = Api(create_key(None, "helpdesk", "support", [space])[1])
    assert found(helpdesk) == ["c-1"]
    assert [fact["content"] for fact in helpdesk.all("/customers/c-1/memories")] == ["I live in Ulsan"]
    helpdesk.get(f"/conversations/{secret['id']}", status=404)
    helpdesk.get("/customers/c-2/memories", status=404)


def test_memories_are_added_and_expired_by_condition(desk, api):
    api.post("/customers/c-1/memories", {"agent": "desk", "content": "Holds a coupon", "kind": "event"})
    desk.post("/customers/c-1/memories", {"content": "Keeps bees"})
    assert desk.post("/customers/c-1/memories/expire", {"kind": "event"})["count"] == 1
    assert desk.memories() == ["Keeps bees"]
