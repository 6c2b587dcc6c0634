import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spaces.masking import PLACEHOLDER, mask, mask_turns


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("번호는010-0000-1234이고 카드는4111-1111-1111-1111입니다", "번호는[PHONE]이고 카드는[CARD]입니다"),
        ("０１０－００００－１２３４", "[PHONE]"),
        ("010 – 0000 – 1234", "[PHONE]"),
        ("010ㅡ0000ㅡ1234요", "[PHONE]요"),
        ("010.0000.1234", "[PHONE]"),
        ("010/0000/1234", "[PHONE]"),
        ("010\u200b0000\u200b1234!", "[PHONE]!"),
        ("0 1 0 0 0 0 0 1 2 3 4", "[PHONE]"),
        ("01000001234", "[PHONE]"),
        ("0212345678", "[PHONE]"),
        ("02)123-4567", "[PHONE]"),
        ("고객센터 1588-0000", "고객센터 [PHONE]"),
        ("010-0000-1234 010-0000-5678", "[PHONE] [PHONE]"),
        ("2026-03-05 010-0000-1234 14:30", "2026-03-05 [PHONE] 14:30"),
        ("tel010-0000-1234", "tel[PHONE]"),
        ("+82 10-0000-1234", "[PHONE]"),
        ("+44 (0)20 7946 0958 after 5pm", "[PHONE] after 5pm"),
        ("(415) 555-0132 x12", "[PHONE]"),
        ("Call me on 555 0132 or 555 0133.", "Call me on [PHONE] or [PHONE]."),
        ("5550132 (mobile)", "[PHONE] (mobile)"),
        ("1234-5678로 전화 주세요", "[PHONE]로 전화 주세요"),
        ("4111111111111111", "[CARD]"),
        ("4111 1111 1111 1111 12/28", "[CARD] 12/28"),
        ("4111, 1111, 1111, 1111", "[CARD]"),
        ("4111\n1111\n1111\n1111", "[CARD]"),
        ("3782 822463 10005", "[CARD]"),
        ("my card is 4111111111111112", "my card is [CARD]"),
        ("Pay for the order with 4111111111111111", "Pay for the order with [CARD]"),
        ("신한 110-123-456789", "신한 [ACCOUNT]"),
        ("계좌번호는 110123456789입니다", "계좌번호는 [ACCOUNT]입니다"),
        ("3333-01-1234567", "[ACCOUNT]"),
        ("account 31926819, sort code 60-16-13", "account [ACCOUNT], sort code [ACCOUNT]"),
        ("GB82 WEST 1234 5698 7654 32 then", "[ACCOUNT] then"),
        ("de89370400440532013000", "[ACCOUNT]"),
        ("900101-1234567", "[NATIONAL_ID]"),
        ("9001011234567", "[NATIONAL_ID]"),
        ("900101-1******", "[NATIONAL_ID]"),
        ("078-05-1120", "[NATIONAL_ID]"),
        ("My SSN is 078051120", "My SSN is [NATIONAL_ID]"),
        ("여권번호M123A4567입니다", "여권번호[PASSPORT]입니다"),
        ("passport no. 533380006", "passport no. [PASSPORT]"),
        ("11-22-123456-78", "[LICENCE]"),
        ("My driving licence is MORGA657054SM9IJ", "My driving licence is [LICENCE]"),
        ("메일은kim.a+b@example.co.kr입니다", "메일은[EMAIL]입니다"),
        ("Write to 'o'neil@example.com'.", "Write to '[EMAIL]'."),
        ("ｋｉｍ＠ｅｘａｍｐｌｅ．ｃｏｍ", "[EMAIL]"),
        ("01000001234@example.com", "[EMAIL]"),
        ("주문번호 2026030512345678, 연락처 010-0000-1234", "주문번호 2026030512345678, 연락처 [PHONE]"),
    ],
)
def test_a_secret_is_replaced_once(text, masked):
    assert mask(text) == masked
    assert mask(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "주문번호 2026030512345678",
        "카드로 결제한 주문번호는 4111111111111111, 4012888888881881입니다",
        "2026030512345678 환불해 주세요",
        "Order 112-1234567-1234567",
        "order #4155550132",
        "ORD-20260305-001234",
        "송장번호 6012-3456-7890",
        "6012-3456-7890",
        "Tracking: 1Z999AA10123456784",
        "9400 1000 0000 0000 0000 00",
        "RR123456785KR",
        "Call me on 2026-03-05 14:30",
        "Call me on 05.03.2026 at 9:00-10:30",
        "전화는 2026. 3. 5. 오후 3시에",
        "2026-03-05T14:30:00+09:00",
        "계좌로 1,250,000원 보냈어요",
        "계좌로 1250000원 보냈어요",
        "My card was charged $1234567.89",
        "My account has 1500000 points",
        "The phone cost 1250000",
        "The tracking number for my phone is 794698123456",
        "쿠폰번호 1234-5678-9012-3456",
        "바코드 8801234567893",
        "사업자등록번호 123-45-67890",
        "192.168.100.200",
        "37.566535, 126.977969",
        "the card ending in 1111",
        "My phone is an SM-S928N on version 14.0.1",
        "123e4567-e89b-12d3-a456-426614174000",
        "meet @ 5, ask @kim",
        '{"orderId": "4111111111111111", "created_at": 1772700000, "price": 1250000}',
    ],
)
def test_other_numbers_stay(text):
    assert mask(text) == text


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_json_stays_json(ensure_ascii):
    record = {
        "note": "메모\n010-0000-1234\nkim@example.com",
        "계좌": "110123456789",
        "cardNumber": 4111111111111111,
    }

    masked = json.loads(mask(json.dumps(record, ensure_ascii=ensure_ascii)))

    assert masked == {"note": "메모\n[PHONE]\n[EMAIL]", "계좌": "[ACCOUNT]", "cardNumber": "[CARD]"}


def test_the_pattern_matches_placeholders_only():
    assert PLACEHOLDER.findall("[CARD] [VIP] [card] [NATIONAL_ID]") == ["[CARD]", "[NATIONAL_ID]"]


@pytest.mark.parametrize(
    ("turns", "last"),
    [
        (["What is your account number?", "31926819"], "[ACCOUNT]"),
        (["계좌번호 알려 주세요", "잠시만요", "네", "110123456789요"], "[ACCOUNT]요"),
        (["What is your order number?", "4111111111111111"], "4111111111111111"),
        (
            ["주문번호가 어떻게 되세요?", "몰라요. 010-0000-1234로 찾아 주세요"],
            "몰라요. [PHONE]로 찾아 주세요",
        ),
        (["Your order number?", "No, but my card is 4111111111111111"], "No, but my card is [CARD]"),
        (
            ["Your order number?", "No idea.", "Then read me the long number.", "4111 1111 1111 1111"],
            "[CARD]",
        ),
        (["Your account number?", "31926819", "And the parcel?", "55512345"], "55512345"),
        (["Your account number?", "No.", "Fine.", "Well.", "55512345"], "55512345"),
        (["Your card number?", "4111 1111", "Yes.", "1111 1111"], "[CARD]"),
    ],
)
def test_a_cue_reaches_the_turn_that_answers_it(turns, last):
    masked = mask_turns(turns)

    assert masked[-1] == last
    assert mask_turns(masked) == masked


@pytest.mark.parametrize("unit", ["7", "a@", "a.", "1 ", "1-", "(1", "A1", "가", "\\", '["'])
def test_long_awkward_text_is_read_to_its_end(unit):
    assert mask(unit * 20_000 + ", kim@example.com").endswith(", [EMAIL]")


PIECES = [
    "010",
    "4111",
    "1111",
    "123456",
    "7",
    "-",
    " ",
    ".",
    "@",
    "a",
    "b.co",
    "card ",
    "주문번호 ",
    "계좌",
    "\\n",
    "\u200b",
    "+",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text())
def test_masking_only_replaces_and_is_idempotent(text):
    masked = mask(text)

    assert re.fullmatch(".+".join(map(re.escape, PLACEHOLDER.split(masked))), text, re.DOTALL)
    assert mask(masked) == masked
