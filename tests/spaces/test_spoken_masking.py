"""Each case marks its secrets as <KIND:words>, and separates its turns by " / "."""

import json
import re

import pytest

from spaces.free_text import mask_json
from spaces.masking import mask, mask_turns

MARKED = re.compile(r"<([A-Z_]+):([^>]+)>")


def check(case):
    said, masked = (MARKED.sub(part, case).split(" / ") for part in (r"\2", r"[\1]"))
    assert mask_turns(said) == masked
    assert mask_turns(masked) == masked
    if len(said) == 1:
        assert mask(said[0]) == masked[0]


@pytest.mark.parametrize(
    "case",
    [
        "my card is <CARD:five five five five four four four four three three three three one one one one> thanks",
        "card number <CARD:forty one eleven eleven eleven eleven eleven eleven eleven>",
        "<CARD:four two four two four two four two four two four two four two four two>",
        "call me on <PHONE:oh seven seven double oh nine double oh triple one>",
        "my number is <PHONE:one eight hundred five five five o one nine nine>",
        "My number is <PHONE:Four-One-Five, Five-Five-Five, Zero-One-Three-Two>.",
        "my cell is <PHONE:415 um five five five uh 0132> ok",
        "the account number is <ACCOUNT:three one nine two dash six eight one nine>",
        "my social is <NATIONAL_ID:oh seven eight oh five eleven twenty>",
        "the last four of your social / <NATIONAL_ID:one one two oh>",
        "how do we get hold of you / <PHONE:four one five five five five zero one three two>",
        "my card is <CARD:4111 um 1111 uh 1111 1111>",
        "<PHONE:공일공 공공공공 구팔칠육>이요",
        "제 번호는 <PHONE:공일공공공공공구팔칠륙>입니다",
        "번호는<PHONE:영일영에 공공공공에 구팔칠육>번이에요",
        "연락처는 <PHONE:공일공 어 하나 둘 셋 넷 음 구팔칠이>요",
        "전화번호는 <PHONE:공일공 천이백삼십사 구천팔백칠십육>이에요",
        "<PHONE:010에 0000에 9876>이요",
        "계좌는 신한 <ACCOUNT:일일공 다시 구팔칠 다시 육오사삼이일>이고요",
        "주민등록번호 불러 주세요 / <NATIONAL_ID:팔오공삼일이 다시 이구팔칠육오사>입니다",
    ],
)
def test_a_number_in_words_is_masked(case):
    check(case)


@pytest.mark.parametrize(
    "case",
    [
        "Card number? / <CARD:5555> / Yes. / <CARD:4444> / Yes. / <CARD:3333> / Go on. / <CARD:1111> / Expiry? / 1228",
        "<CARD:4242> / ok / <CARD:4242> / ok / <CARD:4242> / ok / <CARD:4242>",
        "your phone number / its <PHONE:four one five> / <PHONE:four one five> / <PHONE:five five five> / mm hmm"
        " / then <PHONE:oh one> / yes / <PHONE:three two> / how many would you like / two",
        "my card is <CARD:4111 1111 1111> / and the last four? / <CARD:1111>",
        "연락처요 / <PHONE:공일공> / 네 / <PHONE:공공공공> / 네 <PHONE:공공공공>이요 / <PHONE:구팔칠육>이요",
        "카드 번호 말씀해 주세요 / <CARD:5555> / 네 / <CARD:4444>요 / 네 / 그리고 <CARD:3333> / 네 / <CARD:1111>입니다",
        "my email is / <EMAIL:mary dot jones> / yes / <EMAIL:at outlook dot com>",
    ],
)
def test_a_secret_given_in_groups_is_masked_in_every_turn(case):
    check(case)


@pytest.mark.parametrize(
    "case",
    [
        "my account is <ACCOUNT:31926819> / fine / i see <ACCOUNT:three one nine two six eight one nine> here",
        "<ACCOUNT:31926819> / So the account is <ACCOUNT:31926819>.",
        "my pin is <CODE:seven three nine one> / what else / nothing / i typed <CODE:7391> twice",
        "my password is <PASSWORD:tulip42> / i heard <PASSWORD:tulip forty two> is that right",
        "my pin is <CODE:4412> / and the order / order number 4412",
        "비번은 <PASSWORD:7391>이에요 / 고객님 <PASSWORD:칠삼구일> 맞으세요",
    ],
)
def test_a_repeat_is_masked_in_either_spelling(case):
    check(case)


@pytest.mark.parametrize(
    "case",
    [
        "its <EMAIL:mary dot jones at gmail dot com> thanks",
        "my email is <EMAIL:m j underscore eighty two at example dot co dot uk>",
        "<EMAIL:mary.jones at example.com>",
        "my email is <EMAIL:will at example dot com>",
        "<EMAIL:emily at gmail dot com>",
        "write to <EMAIL:mary@example dot org>",
        "your email / <EMAIL:mary jones at big corp dot com>",
        "my email is <EMAIL:maryjones at gmail>",
        "이메일은 <EMAIL:케이아이엠 일이삼 골뱅이 네이버 점 컴>이에요",
        "<EMAIL:minsu 앳 지메일 닷컴>으로 보내 주세요",
        "메일 주소는 <EMAIL:민수골뱅이다음닷넷>입니다",
    ],
)
def test_an_address_in_words_is_masked(case):
    check(case)


@pytest.mark.parametrize(
    "case",
    [
        "my password is <PASSWORD:tulip42> and my pin is <CODE:7391>",
        "My password is <PASSWORD:Tr0ub4dor&3!>. Can you help?",
        "my password is <PASSWORD:blue sky forty two> i think",
        "my password is <PASSWORD:correct horse battery staple>",
        "the password is <PASSWORD:capital t u l i p four two exclamation mark>",
        "the password for my router is <PASSWORD:sunshine>",
        'My password is "<PASSWORD:let me in>".',
        "change my password to <PASSWORD:Tulip42> please",
        "<PASSWORD:tulip42> is my password",
        "the security code on the back of the card is <CODE:seven three nine>",
        "my pin is <CODE:7391 no wait 7319>",
        "my password is <PASSWORD:tulip42> sorry i mean <PASSWORD:tulip43>",
        "my password is <PASSWORD:lightning>",
        "https://example.com/v1?api_key=<KEY:abcd1234efgh>&page=2",
        "cvv <CODE:739>",
        "the code you sent is <CODE:482 913>",
        "Your verification code is <CODE:A7X9K2>.",
        "my api key is <KEY:9f8e7d6c5b4a>",
        "use <KEY:ghp_" + "FAKEfake" * 4 + "> for now",
        "Authorization: Bearer <KEY:abc123.def456>",
        "<KEY:eyJhbGciOiJub25lIn0.eyJzdWIiOiJ4In0.c2ln>",
        "postgres://app:<PASSWORD:tulip42>@localhost/app",
        "비밀번호는 <PASSWORD:tulip42>예요",
        "비번 <PASSWORD:칠삼구일>이요",
        "비밀번호는 <PASSWORD:바나나>입니다",
        "비밀번호가 <PASSWORD:사랑해1234>인데 안 돼요",
        "비밀번호는 <PASSWORD:에이비씨 칠삼구일 느낌표>예요",
        "인증번호 <CODE:482913> 왔어요",
    ],
)
def test_a_stated_credential_is_masked(case):
    check(case)


@pytest.mark.parametrize(
    "case",
    [
        "What is your password? / It's <PASSWORD:pale-fern-73>.",
        "can i have your password / hold on / take your time / ok its <PASSWORD:sunshine>",
        "Your password, please? / I think I set it to <PASSWORD:Tulip42> last time",
        "and your pin / um <CODE:seven three nine one>",
        "what are the three digits on the back of the card / <CODE:739>",
        "i sent a code to your phone can you read it to me / one second / sure / <CODE:four eight two> / yes / <CODE:nine one three>",
        "what is your pin / <CODE:7391> / that didnt work try again / <CODE:7319>",
        "비밀번호 말씀해 주세요 / 잠시만요 / 네 / <PASSWORD:칠삼구일>이요",
        'what is your password / {"id": 99812} / its <PASSWORD:rosebud>',
        "비밀번호 앞 두 자리요 / <PASSWORD:삼칠>이요",
        "비밀번호가 어떻게 되세요 / <PASSWORD:tulip42>입니다",
        "문자로 받으신 인증번호 불러 주세요 / <CODE:사팔이 구일삼>이에요",
    ],
)
def test_a_credential_given_as_an_answer_is_masked(case):
    check(case)


@pytest.mark.parametrize(
    "case",
    [
        "its order four four one two",
        "the tracking number is nine four zero zero one one one two two three three four four",
        "whats the order number / four one one one / yes / one one one one / yes / one one one one / yes / one one one one",
        "call me between ten thirty and eleven thirty",
        "my account has two hundred fifty thousand in it",
        "my card was charged forty nine ninety nine on march third twenty twenty six",
        "thanks for calling / 4412 / 4412 / yes",
        "testing one two three four five six seven eight nine ten",
        "I forgot my password",
        "my password is not working",
        "my password is expired",
        "my password is too short",
        "my password is wrong again",
        "the password is eight characters long",
        "my password is causing problems",
        "how do i change my password / open settings",
        "Please never share your password. / Understood",
        "I changed my password in 2019",
        "i tried my pin 3 times",
        "i forgot the pin for the card ending in 1111",
        "the promo code is SAVE20",
        "the key is under the mat",
        "What is your password? / I don't remember it / What is your name? / Alice",
        "What is your password? / No idea, sorry.",
        "I forgot my password / Which plan are you on? / Premium",
        "what is your pin / i forgot it / whats your order number / 4412",
        "i bought shoes at amazon dot com",
        "이사 일정 때문에 사이즈를 바꿔요",
        "이사 오일 구이 사이 일일이",
        "비밀번호를 일일이 입력해야 하나요",
        "비밀번호를 잊어버렸어요",
        "비밀번호가 기억이 안 나요",
        "비밀번호는 8자리 이상입니다",
        "비밀번호 5회 오류입니다",
        "비밀번호 말씀해 주세요 / 모르겠어요",
        "주문번호는 이공이육 공삼공오 일이삼사예요",
        "계좌로 삼십이만 오천 원 보냈어요",
        "골뱅이 무침 하나 주세요",
    ],
)
def test_what_only_sounds_like_a_secret_stays(case):
    check(case)


def test_with_roles_only_the_customer_answers_with_a_plain_password():
    turns = ["What is the password?", "Swordfish"]

    assert mask_turns(turns, ["agent", "customer"])[1] == "[PASSWORD]"
    assert mask_turns(turns, ["agent", "agent"]) == turns


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_credentials_in_a_record_are_masked(ensure_ascii):
    kept = {"password_status": "expired", "max_tokens": 4096, "code": 200, "order": 4412}
    record = {"newPassword": "pale fern", "pin": 7391, "access_token": "abc123def456", "비밀번호": "tulip42"}
    masked = {"newPassword": "[PASSWORD]", "pin": "[CODE]", "access_token": "[KEY]", "비밀번호": "[PASSWORD]"}

    assert json.loads(mask(json.dumps(record | kept, ensure_ascii=ensure_ascii))) == masked | kept
    assert mask_json(record | kept) == masked | kept


@pytest.mark.parametrize(
    "said",
    [
        ["900315 뒷자리는 1234567이요"],
        ["구공공삼일오 뒷자리는 일이삼사오육칠이요"],
        ["900315요", "뒷자리도 부탁드립니다", "1234567이요"],
    ],
)
def test_a_resident_number_is_masked_when_only_the_date_of_birth_was_asked(said):
    assert "".join(mask_turns(["생년월일 부탁드립니다", *said])).count("[NATIONAL_ID]") == 2


def test_an_order_number_after_a_date_of_birth_stays():
    turns = ["생년월일 부탁드립니다", "900315요", "주문 번호는요?", "1234567이요"]
    assert mask_turns(turns) == turns


@pytest.mark.parametrize(
    "said", ["my door code is 4821", "the alarm code is 4821", "도어락 번호는 4821이에요"]
)
def test_a_door_code_is_masked(said):
    assert mask_turns([said]) == [said.replace("4821", "[CODE]")]


@pytest.mark.parametrize(
    "said", ["The gate code is 4471 pound", "just punch in 4471 at the door", "현관은 4471별 누르시면 돼요"]
)
def test_a_keypad_code_is_masked_however_it_is_put(said):
    assert "4471" not in mask_turns([said])[0]
