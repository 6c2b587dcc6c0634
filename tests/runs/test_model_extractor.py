import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from runs.extraction import chunks
from runs.extraction.model import extract
from runs.extraction.types import (
    CUSTOMER,
    Attribute,
    Extraction,
    Message,
    Reason,
    Relation,
    Transcript,
    Value,
)
from spaces.errors import Unavailable

ENDED = datetime(2026, 3, 6, 8, 30, tzinfo=ZoneInfo("Asia/Seoul"))
TIER = Attribute("tier", "Tier", "choice", ["Silver", "Gold"])
ALLERGY = "I am allergic to peanuts"
CALL = Transcript(
    ENDED,
    [
        Message("agent", "You get free delivery for life. Which tier are you on?"),
        Message("customer", "Gold."),
        Message("customer", f"{ALLERGY}. 내일 부산으로 이사해요."),
    ],
    attributes=[TIER, Attribute("city", "City", "text"), Attribute("size", "Size", "number")],
)


def memory(quote=ALLERGY, **fields):
    return {"quote": quote, "content": quote, "kind": "profile", "importance": 0.9, "relations": []} | fields


def reply(*memories, values=()):
    return {"memories": list(memories), "values": list(values)}


def contents(extraction):
    return [kept.content for kept in extraction.memories]


def test_a_quoted_fact_is_kept_with_its_sound_relations(language_model):
    ends = ["food:peanuts", "food:lobster", "order:4412", "peanuts", "phone:[PHONE]", CUSTOMER]
    relations = [{"subject": CUSTOMER, "relationship": "allergic_to", "object": end} for end in ends]
    language_model.replies = [
        reply(memory(content="Allergic to peanuts", importance=7, relations=[*relations, 3]))
    ]

    [kept] = extract(CALL).memories

    assert (kept.content, kept.kind, kept.importance) == ("Allergic to peanuts", "profile", 1)
    assert ALLERGY in kept.quote
    assert list(kept.relations) == [Relation(CUSTOMER, "allergic_to", "food:peanuts")]


def test_dates_are_resolved_from_the_end_of_the_call(language_model):
    language_model.replies = [reply(memory("내일 부산으로 이사해요", kind="event"))]

    assert "2026-03-07" in contents(extract(CALL))[0]


@pytest.mark.parametrize("quote", ["I live in Paris", ""])
def test_a_fact_with_no_quote_is_dropped_and_shown(language_model, quote):
    language_model.replies = [reply(memory(quote, content="Lives in Paris"))]

    result = extract(CALL)

    assert not result.memories
    assert [(item.text, item.reason) for item in result.dropped] == [("Lives in Paris", Reason.NO_QUOTE)]


def test_the_agents_claim_is_dropped(language_model):
    language_model.replies = [reply(memory("You get free delivery for life"))]

    assert not extract(CALL).memories


@pytest.mark.parametrize(
    "item",
    [
        None,
        "text",
        {"content": "x"},
        memory(kind="rumour"),
        memory(importance="high"),
        memory(content=" "),
        memory(content="a\x00"),
    ],
)
def test_a_malformed_item_does_not_cost_the_others(language_model, item):
    language_model.replies = [reply(item, memory(), memory())]

    assert contents(extract(CALL)) == [ALLERGY]


@pytest.mark.parametrize("failure", ['{"memories": [{"quote": "I am', 429, "", {}, reply({"content": "x"})])
def test_a_failure_is_retried_and_then_raised(language_model, failure):
    language_model.replies = [failure]

    with pytest.raises(Unavailable, match="Tried 3 times"):
        extract(CALL)
    assert len(language_model.requests) == 3


def test_a_retry_can_succeed(language_model):
    language_model.replies = [429, reply(memory())]

    assert contents(extract(CALL)) == [ALLERGY]


def test_nothing_to_keep_is_no_failure(language_model):
    language_model.replies = [reply()]

    assert not extract(CALL).memories


def test_an_empty_transcript_costs_no_call(language_model):
    assert extract(Transcript(ENDED, [Message("customer", " ")])) == Extraction()
    assert not language_model.requests


def test_values_need_a_known_attribute_its_type_and_a_quote_that_shows_them(language_model):
    proposed = [
        ("tier", "gold", "Gold"),
        ("tier", "Bronze", "Gold"),
        ("tier", "Silver", "I am on Silver"),
        ("tier", "Silver", "Gold"),
        ("city", "Paris", ALLERGY),
        ("city", "[PHONE]", ALLERGY),
        ("size", 9, ALLERGY),
        ("mood", "fine", ALLERGY),
    ]
    values = [{"attribute": name, "value": value, "quote": quote} for name, value, quote in proposed]
    language_model.replies = [reply(values=values)]

    result = extract(CALL)

    assert result.values == [Value("tier", "Gold", "Gold")]
    assert {item.text for item in result.dropped} >= {"tier: Silver", "city: Paris"}


@pytest.mark.parametrize("document", ["Returns are free for thirty days. " * 200, "가" * 5_000])
def test_a_long_document_is_sent_whole_in_bounded_chunks(language_model, document):
    language_model.replies = [reply()]

    extract(Transcript(ENDED, document=document))

    sent = [json.loads(request["messages"][1]["content"])["turns"] for request in language_model.requests]
    pieces = ["".join(turn["text"] for turn in turns) for turns in sent]
    assert "".join(pieces) == document
    assert max(map(len, pieces)) <= chunks.CHARACTERS


def test_a_chunk_is_shown_the_question_that_ended_the_one_before():
    messages = [Message("agent", f"Question {number}?") for number in range(chunks.TURNS)]

    _, second = chunks.split(Transcript(ENDED, [*messages, Message("customer", "Yes")]))

    assert second.earlier == {"role": "agent", "text": messages[-1].text}


def test_one_failed_chunk_fails_the_extraction(language_model):
    language_model.replies = [reply(memory()), 429]

    with pytest.raises(Unavailable):
        extract(Transcript(ENDED, document=f"{ALLERGY}. " * 200))


def test_the_schema_suits_strict_structured_output(language_model):
    language_model.replies = [reply()]

    extract(CALL)

    schema = language_model.requests[0]["response_format"]["json_schema"]["schema"]
    for shape in [schema, *schema["$defs"].values()]:
        assert shape["additionalProperties"] is False
        assert set(shape["required"]) == set(shape["properties"])


@pytest.mark.parametrize("said", ["Hello. Thanks, bye.", "안녕하세요. 네, 감사합니다.", "Yes."])
def test_small_talk_bears_out_no_memory_and_no_value(language_model, said):
    values = [
        {"attribute": name, "value": value, "quote": said}
        for name, value in [("tier", "Silver"), ("vip", True)]
    ]
    language_model.replies = [reply(memory(said), values=values)]

    result = extract(
        Transcript(ENDED, [Message("customer", said)], attributes=[TIER, Attribute("vip", "VIP", "boolean")])
    )

    assert (result.memories, result.values) == ([], [])


@pytest.mark.parametrize(
    ("asked", "said"), [("Is your tier Gold?", "Yes."), ("등급을 알려 주세요.", "저는 골드 회원입니다")]
)
def test_a_choice_may_be_confirmed_or_said_in_another_language(language_model, asked, said):
    language_model.replies = [reply(values=[{"attribute": "tier", "value": "Gold", "quote": said}])]

    result = extract(
        Transcript(ENDED, [Message("agent", asked), Message("customer", said)], attributes=[TIER])
    )

    assert [(each.attribute, each.value) for each in result.values] == [("tier", "Gold")]
