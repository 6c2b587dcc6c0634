import pytest

TIER = {"label": "Tier", "type": "choice", "choices": ["Bronze", "Silver", "Gold"]}


def test_editing_the_name_leaves_the_attributes_untouched(api, desk, console):
    api.call("PUT", "/attributes/tier", TIER)
    api.call("PUT", "/attributes/seats", {"type": "number"})
    desk.start(phone="010-0000-1234")
    desk.talk("My tier is gold", "I have 3 seats")
    api.call("PUT", "/attributes/tier", TIER | {"choices": ["Silver", "Premium"]})
    before, page = api.get("/customers/c-1"), console.get("/customers/c-1/edit")
    assert (set(before["quotes"]), '<option value="Gold" selected>' in page.text) == ({"tier", "seats"}, True)
    console.post(
        "/customers/c-1/edit", {each.name: each.value() for each in page.context["form"]} | {"name": "Ana"}
    )
    assert api.get("/customers/c-1") == before | {"name": "Ana"}


@pytest.mark.parametrize("typed", ["3", "20260012", "0.125", "12345678901234567891"])
def test_a_number_is_shown_and_briefed_as_entered_even_with_no_memories(api, desk, console, typed):
    api.call("PUT", "/attributes/size", {"type": "number"})
    api.call("PATCH", "/customers/c-1", {"attributes": {"size": typed}})
    page = console.get("/customers/c-1").text
    assert str(api.get("/customers/c-1")["attributes"]["size"]) == typed
    assert (f"<dd>{typed}\n" in page, f"size&quot;: {typed}" in page) == (True, True)


def test_a_second_attribute_with_one_label_is_refused(api):
    api.call("PUT", "/attributes/tier", TIER)
    assert "tier" in api.call("PUT", "/attributes/level", {"label": "TIER"}, status=422)["detail"]


@pytest.mark.parametrize("label", ["Tier", "회원 등급", "Loyalty tier"])
def test_a_short_answer_fills_a_choice_in_either_language(api, desk, label):
    api.call("PUT", "/attributes/tier", TIER | {"label": label})
    desk.talk(("agent", "What is your membership level?"), "I'm a bronze", customer="c-1")
    desk.talk(("agent", "회원 등급이 어떻게 되세요?"), "골드요", customer="c-2")
    assert [each["attributes"] for each in api.all("/customers")] == [{"tier": "Bronze"}, {"tier": "Gold"}]
