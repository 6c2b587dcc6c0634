import random
import unicodedata
from collections import Counter
from pathlib import Path

import pytest

from facts.meaning import NEAR, Verdict, compare

DOUBTS = {Verdict.MAYBE_SAME, Verdict.MAYBE_CONFLICT}


def pairs(text):
    rows = [tuple(line.strip().split(" | ")) for line in text.strip().splitlines()]
    return pytest.mark.parametrize(("older", "newer"), rows)


@pairs("""
    Prefers e-mail | I prefer email.
    Does not own a printer | Doesn't own a printer
    Favourite colour is navy | Favorite color is navy
    Has two children | Has 2 children
    Check-in is at 3 p.m. | Check in is at 3pm
    Pays $45.00 a month | Pays 45 dollars a month
    Member ID is KX-2210 | Member ID: KX-2210
    The lease ends on March 3rd | The lease ends on March 3
    주차 공간이 필요함 | 주차공간이 필요해요
    월세는 65만 원임 | 월세는 650,000원입니다
    신용카드를 쓰지 않음 | 신용카드를 안 써요
    한국어를 잘 모름 | 한국어를 잘 몰라요
    차가 두 대 있음 | 차가 2대 있어요
    환불을 받았음 | 환불 받았습니다
    공방을 운영함 | 공방을 운영하고 있어요
    태블릿을 사용 중 | 태블릿을 사용하고 있습니다
    친구에게 쿠폰을 보냈음 | 친구한테 쿠폰을 보냈어요
    소리가 작은 것이 불편함 | 소리가 작은 게 불편해요ㅠㅠ
    The visit is on 6 June | The visit is on June sixth
    Has forty-two desks | Has 42 desks
    Earns $60k a year | Earns 60,000 USD per year
    I've got a van | Has van
    배수구가 자주 막힘 | 배수구가 자주 막혀요
    수제 비누를 만든다 | 수제 비누를 만들어요
    He has sold the van | He's sold the van
    The neighbour's gate is blue | The neighbor's gate is blue
    쿠폰이 오지 않았음 | 쿠폰이 안 왔어요
    Any allergies? → Peanuts | any allergies → peanuts.
    알레르기 있으세요? → 땅콩이요 | 알레르기 있으세요 → 땅콩
""")
def test_a_change_of_surface_is_the_same_fact(older, newer):
    assert compare(older, newer, 0.95) is compare(newer, older, 0.95) is Verdict.SAME


def test_decomposed_hangul_is_the_same_fact():
    text = "문자 알림을 원해요"
    assert compare(text, unicodedata.normalize("NFD", text), 0.95) is Verdict.SAME


@pairs("""
    She has called the owner | She's called the owner
    He has lost | He's lost
    Balance is -20 | Balance is 20
    Takes 1.5 mg | Takes 15 mg
    Paid €30 | Paid $30
    Spends < 50 | Spends > 50
    Has 100 Mb left | Has 100 MB left
    Blood type is A+ | Blood type is A-
    Wants a refund | Wants a refund?
    The new app 👍 | The new app 👎
    May upgrade | Must upgrade
    Has a few complaints | Has few complaints
    Takes vitamin A daily | Takes vitamin daily
    Is not able | Is notable
    Alice is paid | Alice paid
    He wants a refund | She wants a refund
    Codes are 1 23 | Codes are 12 3
    받은 쿠폰이 있음 | 받을 쿠폰이 있음
    동생의 친구임 | 동생은 친구임
    아들은 좋아함 | 아들을 좋아함
    민수는 영희를 도움 | 민수를 영희는 도움
    커피만 마심 | 커피도 마심
    환불을 받음 | 환불을 받았음
    Lives in Busan | 부산에 살아요
    쿠폰을 받지 않았음 | 쿠폰을 안 받음
    Has got fired | Has fired
    Is an owner | Is the owner
    Is now here | Is nowhere
    Will re-sign | Will resign
    Don't, stop the order | Don't stop the order
    Ships to US | Ships to us
    Code is aB12x | Code is ab12x
    어머니가 방에 들어감 | 어머니 가방에 들어감
    친구가 선물을 샀음 | 친구 선물을 샀음
    강아지는 물었음 | 강아지를 물었음
    김민수는 초대함 | 김민수를 초대함
    잘 못 먹음 | 잘못 먹음
    최저가 상품을 원함 | 최저 상품을 원함
    Studies at UM | Studies at UH
    Well water is used | Water is used
    Lost my key | Lost the key
    Orders cancelled | Order cancelled
    담당자는 김보람 | 담당자는 김보라
    사실 확인서가 필요함 | 확인서가 필요함
    제 차가 고장 남 | 저 차가 고장 남
    Any allergies? → Peanuts | Any allergies? → Latex
    Is that OK? → no, yes | Is that OK? → no
    카드를 해지함 | 카드를 해지하고 있어요
""")
def test_small_marks_that_carry_meaning_never_fold(older, newer):
    assert Verdict.SAME not in (compare(older, newer, 1.0), compare(newer, older, 1.0))


@pairs("""
    문자 알림을 원해요 | 문자 알림을 원하지 않아요
    Has a landline | No longer has a landline
    Roaming is enabled | Roaming is disabled
    Is insured | Is uninsured
    Prefers tea to coffee | Prefers coffee to tea
    Subscribed to the newsletter | Unsubscribed from the newsletter
    운전할 수 있음 | 운전할 수 없음
    대출이 승인됨 | 대출이 거절됨
    자동 갱신을 활성화함 | 자동 갱신을 비활성화함
    Email is a@example.com | Email is b@example.com
    Address is 12 Elm Street | Address is 40 Oak Avenue
    Preferred language is French | Preferred language is Spanish
    연락처는 010-0000-1111 | 연락처는 010-0000-2222
    Lives in Daejeon | Lives in Ulsan
    대전에 살아요 | 울산에 살아요
    Lives in San Diego | Lives in Denver
""")
def test_a_denial_or_a_changed_single_value_is_a_conflict(older, newer):
    assert compare(older, newer, 0.85) is compare(newer, older, 0.85) is Verdict.CONFLICT


@pairs("""
    Order 4412 was refunded | Order 4413 was refunded
    주문 4412 환불 완료 | 주문 4413 환불 완료
    주문 4412 환불됨 | 주문 4413 환불됨
    주문 4412가 환불됐어요 | 주문 4413이 환불됐어요
    티켓 71 처리 중 | 티켓 72 처리 중
    I am allergic to peanuts | My son is allergic to peanuts
    Alice owes Bob $50 | Bob owes Alice $50
    Works at Hanbit Foods | Runs the Hanbit book club
    Is allergic to latex | Is allergic to pollen
    Has a dog | Has a parrot
    Lived in Oslo | Lives in Bergen
    Alice lives in Rome | Bob lives in Paris
    Home phone is 202-555-0101 | Work phone is 202-555-0102
    Invoice 77 is paid | Invoice 78 is unpaid
    Likes the app | Likes the app on the tablet
    Accepts calls on weekdays | Does not accept calls on weekends
    민수가 지영에게 송금함 | 지영이 민수에게 송금함
    영어를 할 수 있음 | 일본어를 할 수 있음
    서울에 살았음 | 서울에 살고 있음
    남편은 부산에서 근무함 | 대구에서 근무함
    비가 오면 배송을 미뤄 주세요 | 배송을 미뤄 주세요
""")
def test_facts_that_both_hold_are_left_alone(older, newer):
    assert compare(older, newer, 0.85) is compare(newer, older, 0.85) is Verdict.DISTINCT


@pairs("""
    Has a peanut allergy | Is allergic to peanuts
    카드를 잃어버림 | 카드를 분실함
    Has 3 seats on the licence | Has 8 seats on the licence
    Lives in Seoul | Lives in Korea
    Wants a refund | 환불을 원함
    회비는 2만 원 | 회비는 3만 원으로 오름
    The main contact is his aunt | The main contact is his niece
    Has two bikes | Has three bikes
""")
def test_doubtful_pairs_go_to_a_person(older, newer):
    assert compare(older, newer, 0.93) in DOUBTS


@pairs("""
    Is on the meal plan | Is on the dental plan
    Works at Acme on Mondays | Works at Beta on Fridays
    Opened a ticket | Closed a ticket
    서울에 살아요 | 강남구에 살아요
    아들 이름은 민준 | 아들 이름은 서준
    주소가 오류임 | 주소가 누락임
    Balance is $40 | Balance is $75
    카드 한도는 100만 원 | 카드 한도는 400만 원
    Child's age is 3 | Child's age is 8
    Email is a@example.com | Email is also b@example.com
    Lives in Queens | Lives in New York
    성남에 살아요 | 분당에 살아요
    3층에 살아요 | 302호에 살아요
    A card is locked | A card is unlocked
    Her bike is insured | His bike is not insured
    Takes tea with sugar | Takes tea without sugar
    Does not like jazz | Does not hate jazz
    Lives in Paju | Lives in Gyeonggi
    Lives in Dayton | Lives in Ohio
    Lives in Boston | Lives in the United States
    Lives in Paju | Lives in Maple Towers
    Lives in Seoul | Lives in Mapo-gu
    Lives in NYC | Lives in New York
    Lives in Paju with Mina | Lives in Paju with Jun
    파주에 살아요 | 문산읍에 살아요
    파주에 살아요 | 바닷가에 살아요
    Works at Acme | Also works at Globex
    Works at Acme | Works at Globex part-time
    Works at Acme on weekends | Works at Globex on weekends
    한빛푸드에서 일해요 | 다온은행에서도 일해요
    한빛푸드에서 일해요 | 주말에 다온은행에서 일해요
    한빛푸드에서 일해요 | 서울에서 일해요
    Payment succeeded | Payment failed
""")
def test_what_only_looks_like_a_changed_value_supersedes_nothing(older, newer):
    assert compare(older, newer, 0.95) not in (Verdict.SAME, Verdict.CONFLICT)


@pairs("""
    Works at Norvik | Works at Reception
    Lives in Leeds | Lives in Headingley
    I live in Leeds | I live in a flat now
    대전에 살아요 | 이제 아파트에 살아요
    마포구에 살아요 | 송파구에 살아요
    담당자는 이도윤 과장님 | 담당자는 문채원 과장님
    회원 등급은 골드임 | 회원 등급은 실버임
    Lives in Gimpo | Lives in Paju
    Lives in Little Rock | Lives in Dunedin
    Lives in Texas | Lives in Ohio
    가평에 살아요 | 홍천에 살아요
    Works at Acme | Works at Globex
    Works at Norvik Labs | Works at Calder Bank
    한빛식품에 다님 | 누리전자에 다님
    한빛푸드에서 일해요 | 다온은행에서 일해요
    Membership tier is gold | Membership tier is silver
    I prefer email | I prefer texts now
    이메일을 선호해요 | 이제는 문자를 선호해요
    주소는 은행로 12예요 | 새 주소는 단풍로 40이에요
    do you want texts or email → email | do you want texts or email → texts
    Can I have your postcode? → LS6 2AB | Can I have your postcode? → YO1 7HH
    Any allergies? → Peanuts | Any allergies? → None
    문자 드릴까요? → 네 | 문자 드릴까요? → 아니요
""")
def test_another_value_that_may_not_replace_the_first_is_a_doubt(older, newer):
    assert compare(older, newer, 0.85) is Verdict.MAYBE_CONFLICT


@pairs("""
    Balance is $40 | Balance is now $75
    Lives in Daejeon | Now lives in Ulsan
    I live in Denver | I moved to Austin
    Works at Acme | Now works at Globex
    My address is 12 Oak Street | My new address is 40 Maple Avenue
    대전에 살아요 | 울산으로 이사했어요
    대전에 살아요 | 이제 울산에 살아요
""")
def test_a_value_is_replaced_when_the_newer_text_says_so(older, newer):
    assert compare(older, newer, 0.75) is Verdict.CONFLICT


@pairs("""
    I have diabetes | I'm diabetic
    I have diabetes | I was diagnosed with diabetes
    Allergic to peanuts | I can't eat peanuts, I'm allergic
    Any allergies? → Peanuts | I'm allergic to peanuts
    땅콩 알레르기가 있어요 | 땅콩을 먹으면 알레르기가 나요
""")
def test_an_excluded_fact_is_recognised_in_other_words(older, newer):
    assert compare(older, newer, 0.8, among=1) is Verdict.MAYBE_SAME


@pairs("""
    Allergic to peanuts | Allergic to latex
    I have diabetes | I have asthma
    Order 4412 was refunded | Order 4413 was refunded
    Any allergies? → Peanuts | Any allergies? → Latex
    땅콩 알레르기가 있어요 | 라텍스 알레르기가 있어요
""")
def test_another_value_is_not_taken_for_an_excluded_fact(older, newer):
    assert compare(older, newer, 0.95, among=1) is Verdict.DISTINCT


@pairs("""
    I'm allergic to sesame, remember. | I'm not allergic to sesame after all, I got tested.
    Any allergies? → Yes, sesame. And I'm vegetarian. | I'm not allergic to sesame after all, I got tested.
    I don't eat pork, sorry. | Good news, I eat pork again, the doctor agreed.
    제가 우유 알레르기가 있어서요. 두유로 해 주세요. | 아 검사해 보니까 우유 알레르기 아니래요.
    저 새우 알레르기 있어요. | 병원에서는요, 새우 알레르기 없대요.
    저 새우 알레르기 있어요. | 새우 알레르기 없대요.
    Hi, um, I live at 14 Alder Road in Leeds. | The new address is 9 Birch Lane, York.
""")
def test_a_spoken_correction_goes_to_a_person_as_a_conflict(older, newer):
    assert compare(older, newer, 0.8, among=5) is Verdict.MAYBE_CONFLICT


@pairs("""
    I'm allergic to sesame, remember. | I'm not allergic to latex after all, I got tested.
    I'm allergic to sesame, remember. | My son is not allergic to sesame, he got tested.
    I like green apples, you know. | I don't like green tea, it is bitter.
    I drink coffee, lots of it. | I don't drink coffee at night, I sleep badly.
    저 새우 알레르기 있어요. | 검사해 보니까 우유 알레르기 아니래요.
    I live at 14 Alder Road in Leeds. | The new work address is 9 Birch Lane, York.
""")
def test_a_correction_of_something_else_is_no_conflict(older, newer):
    assert compare(older, newer, 0.8, among=5) not in (Verdict.CONFLICT, Verdict.MAYBE_CONFLICT)


def shares(*kinds):
    """How often each verdict is given to the labelled pairs of these kinds."""
    lines = Path(__file__).with_name("meaning_pairs.tsv").read_text(encoding="utf-8").splitlines()[1:]
    rows = [row for line in lines if (row := line.split("\t"))[0] in kinds]
    counts = Counter(compare(older, newer, float(cosine), among=1) for _, cosine, older, newer in rows)
    return {verdict: counts[verdict] / len(rows) for verdict in Verdict}


def test_most_labelled_restatements_are_recognised():
    assert shares("surface")[Verdict.SAME] >= 0.93
    assert shares("paraphrase")[Verdict.DISTINCT] <= 0.28


def test_labelled_conflicts_are_caught_and_never_folded():
    found = shares("polarity", "value")
    assert found[Verdict.SAME] == 0
    assert found[Verdict.CONFLICT] + found[Verdict.MAYBE_CONFLICT] >= 0.87


def test_labelled_near_misses_are_never_folded_or_superseded():
    found = shares("distinct")
    assert found[Verdict.SAME] == found[Verdict.CONFLICT] == 0
    assert found[Verdict.DISTINCT] >= 0.8


@pairs("""
    아버지 댁으로 과일을 매번 보냄 | 아버지가 허리가 아파 낮은 의자를 찾음
    당일 배송은 정오까지 결제해야 출발한다 | 묶음 배송은 앱에서 상품을 골라 바꿀 수 없다
""")
def test_a_shared_subject_alone_raises_no_doubt(older, newer):
    assert compare(older, newer, 0.75) is Verdict.DISTINCT


def test_a_doubt_needs_a_higher_cosine_among_more_facts():
    verdicts = [compare("Gets seasick", "Feels ill on ferries and boats", 0.74, among) for among in (1, 100)]
    assert verdicts == [Verdict.MAYBE_SAME, Verdict.DISTINCT]


def test_nothing_is_judged_below_near():
    assert compare("Lives in Daejeon", "Lives in Ulsan", NEAR - 0.01) is Verdict.DISTINCT


@pytest.mark.parametrize(
    "unit", ["The parcel came late. ", "배송이 늦었어요. ", "a", "1", "1,", "a.", "가", "었", " "]
)
def test_the_longest_texts_are_compared_to_their_last_word(unit):
    text = unit * (100_000 // len(unit))
    assert compare(f"{text} yes", f"{text} yes!", 0.99) is Verdict.SAME
    assert compare(f"{text} yes", f"{text} no", 0.99) not in (Verdict.SAME, Verdict.CONFLICT)


def test_any_jumble_gets_a_verdict():
    pieces = "is not to in lives plan and A 3 $ ? . - 's 은 는 이 가 다 요 임 지 않음 못 수 중 에 로 살 만 원 었음 니다"
    vocabulary = pieces.split()
    chance = random.Random(0)
    for _ in range(5000):
        words = chance.choices(vocabulary, k=chance.randrange(6))
        other = [chance.choice(vocabulary) if chance.random() < 0.3 else word for word in words]
        older, newer = ("".join(w + chance.choice(["", " ", " "]) for w in side) for side in (words, other))
        assert compare(older, newer, 0.95) in Verdict
