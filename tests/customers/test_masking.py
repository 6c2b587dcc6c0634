from tests.client import tables_holding
from tests.customers.conftest import hire

MINE = {"customer": "c-1", "agent": "desk"}
SECRETS = "번호는010-0000-1234이고 카드는4111-1111-1111-1111입니다"


def test_no_way_in_stores_an_agents_secret(desk, api, language_model):
    language_model.replies = [{"memories": [], "values": []}]
    api.call("PUT", "/attributes/note", {})
    fact = desk.write(SECRETS, scope=MINE, summary=SECRETS, quote=SECRETS, metadata={"said": [SECRETS]})
    desk.replace(fact, f"Now {SECRETS}", scope=MINE)
    desk.post("import", {"rows": [{"line": 1, "fact": {"content": f"Imported {SECRETS}", "scope": MINE}}]})
    desk.post(
        "triples",
        {
            "scope": MINE,
            "triples": [{"subject": "a:b", "relationship": "said", "object": "c:d", "content": SECRETS}],
        },
    )
    desk.post(
        "entities",
        {"scope": MINE, "entities": [{"entity": "a:b", "name": SECRETS, "attributes": {"said": SECRETS}}]},
    )
    desk.recall(SECRETS, scope=MINE)
    desk.get("facts", scope=MINE, q=SECRETS)
    desk.get("entities", scope=MINE, q=SECRETS)
    desk.post("expire", {"scope": MINE, "contains": SECRETS})
    desk.post("/agents/desk/context", {"query": SECRETS, "scope": MINE})
    desk.call("PATCH", "/customers/c-1", {"attributes": {"note": SECRETS}})
    api.post("/customers/c-1/memories", {"agent": "desk", "content": f"By staff: {SECRETS}"})
    desk.post("/runs", {"id": "doc", "scope": MINE})
    desk.post("/runs/doc/end", {"document": SECRETS})
    assert desk.talk(SECRETS)["messages"][0]["text"] == "번호는[PHONE]이고 카드는[CARD]입니다"
    assert tables_holding("0000-1234") == tables_holding("4111-1111") == set()
    assert language_model.requests
    assert "4111" not in str(language_model.requests)


def test_order_numbers_and_identity_are_kept(desk):
    scope = {"customer": "+82 10-0000-1234"}
    fact = desk.write("주문번호 2026030512345678", scope=scope)
    assert (fact["content"], fact["scope"]) == ("주문번호 2026030512345678", scope)


def test_a_placeholder_is_never_an_entity_or_an_alias(desk):
    triple = {"subject": "customer:c-1", "relationship": "has", "object": "phone:[PHONE]"}
    desk.post("triples", {"scope": MINE, "triples": [triple]}, status=422)
    desk.post(
        "entities", {"scope": MINE, "entities": [{"entity": "a:b", "aliases": ["[PHONE]", "010-0000-1234"]}]}
    )
    assert desk.get("entities/a:b", scope=MINE)["aliases"] == ["010-0000-1234"]


def test_masking_can_be_turned_off_and_never_applies_to_staff(api):
    assert (
        hire(api, "open", mask_pii=False).write(SECRETS, scope=MINE)["content"]
        == api.write(SECRETS)["content"]
        == SECRETS
    )


def test_a_spoken_card_number_reaches_neither_transcript_nor_facts_nor_briefing(desk):
    talked = desk.talk(
        ("agent", "what is the card number"),
        "five five five five double four double four",
        ("agent", "yes"),
        "three three three three eleven eleven",
        "i always pay with five five five five four four four four three three three three one one one one",
        "i am allergic to walnuts",
    )

    texts = [message["text"] for message in talked["messages"]]
    assert texts[1:5] == ["[CARD]", "yes", "[CARD]", "i always pay with [CARD]"]
    assert tables_holding("walnuts")
    assert tables_holding("five five") == tables_holding("three three") == set()
    briefing = desk.briefing()
    assert "walnuts" in briefing
    assert "five" not in briefing
