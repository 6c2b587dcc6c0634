from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from runs.extraction.attributes import coerce, find
from runs.extraction.types import Attribute, Message, Transcript

TIER = Attribute("tier", "Membership tier", "choice", ["Silver", "Gold", "Gold Plus"])
SIZE = Attribute("shoe_size", "Shoe size", "number")
BIRTHDAY = Attribute("birthday", "Birthday", "date")
STUDENT = Attribute("is_student", "Student", "boolean")
CITY = Attribute("city", "City", "text")
ENGLISH = [TIER, SIZE, BIRTHDAY, STUDENT, CITY]
KOREAN = [
    Attribute("tier", "회원 등급", "choice", ["실버", "골드"]),
    Attribute("shoe_size", "신발 사이즈", "number"),
    Attribute("birthday", "생일", "date"),
    Attribute("is_student", "학생 여부", "boolean"),
    Attribute("city", "거주지", "text"),
]
ENDED = datetime(2026, 3, 6, 8, 30, tzinfo=ZoneInfo("Asia/Seoul"))


def found(*turns):
    """Turns start with `agent: ` or `tool: `, or are the customer's."""
    messages = [
        Message(*turn.split(": ", 1)) if turn.startswith(("agent: ", "tool: ")) else Message("customer", turn)
        for turn in turns
    ]
    attributes = ENGLISH if "".join(turns).isascii() else KOREAN
    values = find(Transcript(ENDED, messages, attributes=attributes))
    for value in values:
        assert any(value.quote in message.text for message in messages if message.role != "agent")
    return {value.attribute: value.value for value in values}


@pytest.mark.parametrize(
    ("said", "values"),
    [
        ("My membership tier is gold.", {"tier": "Gold"}),
        ("Hi, I'm a gold plus member and my shoe size is 9.5", {"tier": "Gold Plus", "shoe_size": 9.5}),
        ("I'm a gold member, can I get free shipping?", {"tier": "Gold"}),
        ("my birthday is March 3rd, 1990", {"birthday": "1990-03-03"}),
        ("I am a student. My city is New York.", {"is_student": True, "city": "New York"}),
        ("My tier is silver. Sorry, my tier is gold.", {"tier": "Gold"}),
        ("제 등급은 골드예요", {"tier": "골드"}),
        ("저 골드 회원인데 배송비가 있나요?", {"tier": "골드"}),
        ("신발 사이즈는 270이고 생일은 1990년 3월 3일입니다", {"shoe_size": 270, "birthday": "1990-03-03"}),
        ("저는 학생이에요. 거주지는 부산입니다.", {"is_student": True, "city": "부산"}),
    ],
)
def test_a_statement_gives_a_value(said, values):
    assert found(said) == values


@pytest.mark.parametrize(
    "said",
    [
        "Am I a gold member?",
        "can you check whether my tier is gold",
        "I want to be a gold member.",
        "If I pay more and my tier is gold, it ships free.",
        "I'm not a gold member.",
        "I think my tier is gold.",
        "My wife's tier is gold.",
        "My son says I'm a gold member.",
        "My city is wrong.",
        "My city is far from your shop.",
        "My city is [PHONE].",
        "My birthday is March 3rd.",
        "I have a gold watch.",
        "제 등급이 골드인가요",
        "골드 회원이 되고 싶어요",
        "저는 골드 회원이 아니에요",
        "남편은 골드 회원이에요",
        "제 동생 신발 사이즈는 270이에요",
        "거주지가 바뀌었어요",
        "거주지가 어디예요",
        "agent: Your tier is gold. I'm a gold member too.",
    ],
)
def test_anything_less_gives_none(said):
    assert found(said) == {}


@pytest.mark.parametrize(
    ("question", "reply", "values"),
    [
        ("What is your membership tier?", "It's gold.", {"tier": "Gold"}),
        ("Is your tier Silver?", "Yes.", {"tier": "Silver"}),
        ("Your shoe size?", "nine", {"shoe_size": 9}),
        ("Are you a student?", "No, I'm not.", {"is_student": False}),
        ("Which city are you in?", "Leeds", {"city": "Leeds"}),
        ("회원 등급이 어떻게 되세요?", "골드요", {"tier": "골드"}),
        ("학생이신가요?", "네 맞아요", {"is_student": True}),
        ("생일을 말씀해 주세요.", "1990. 3. 3.", {"birthday": "1990-03-03"}),
        ("Which tier would you like?", "Gold.", {}),
        ("Is your tier Silver or Gold?", "Yes.", {}),
        ("What is your son's shoe size?", "5", {}),
        ("Do you need a student discount?", "Yes.", {}),
        ("How is the weather in your city?", "Sunny", {}),
        ("Which city are you in?", "Hold on.", {}),
        ("Which city are you in?", "Why?", {}),
        ("What is your tier?", "Maybe gold.", {}),
        ("학생 할인이 필요하세요?", "네", {}),
        ("거주지가 어디세요?", "잠시만요", {}),
    ],
)
def test_an_answer_counts_only_for_a_question_about_the_attribute(question, reply, values):
    assert found(f"agent: {question}", reply) == values


@pytest.mark.parametrize(
    ("result", "values"),
    [
        (
            '{"customer": {"membershipTier": "GOLD", "is_student": false}}',
            {"tier": "Gold", "is_student": False},
        ),
        ('{"store": {"city": "Leeds"}, "plans": [{"tier": "Gold"}]}', {}),
        ('{"tier": "Gold", "profile": {"tier": "Silver"}}', {}),
        ('{"tier": "Bronze", "city": null, "shoe_size": NaN}', {}),
        ('{"tier": "Gold"', {}),
    ],
)
def test_a_tool_gives_values_from_the_customers_own_record(result, values):
    assert found(f"tool: {result}") == values


@pytest.mark.parametrize(
    ("attribute", "raw", "value"),
    [
        (TIER, " gold  PLUS", "Gold Plus"),
        (SIZE, "1,200.5", 1200.5),
        (STUDENT, "No", False),
        (STUDENT, True, True),
        (BIRTHDAY, "1990년 3월 3일", "1990-03-03"),
        (BIRTHDAY, "1990-03-03T10:00:00+09:00", "1990-03-03"),
        (BIRTHDAY, date(1990, 3, 3), "1990-03-03"),
        (CITY, 7, "7"),
    ],
)
def test_a_value_takes_its_attributes_type(attribute, raw, value):
    assert coerce(attribute, raw) == value


@pytest.mark.parametrize(
    ("attribute", "raws", "sentence"),
    [
        (TIER, ["Bronze", ""], "Membership tier must be one of: Silver, Gold, Gold Plus."),
        (SIZE, [True, "nan", float("inf"), 10**400, "1,2"], "Shoe size must be a number."),
        (STUDENT, ["maybe", 2], "Student must be yes or no."),
        (BIRTHDAY, ["1990-02-30", "03/04/1990", 1990], "Birthday must be a date, such as 2026-03-07."),
        (CITY, [" ", "a\x00", "a" * 501], "City must be text of 1 to 500 characters."),
    ],
)
def test_a_value_of_another_type_is_refused(attribute, raws, sentence):
    for raw in [*raws, None, [], {}]:
        with pytest.raises(ValueError, match=sentence):
            coerce(attribute, raw)
