"""What Dalbit Market's invented customers say, and what its agent answers and looks up."""

from typing import NamedTuple


class Topic(NamedTuple):
    said: str
    answer: str
    query: str


TOPICS = {
    "en": [
        Topic("Please always leave my deliveries at the front door", "I have noted that.", "where to leave deliveries"),
        Topic("I prefer e-mail to phone calls", "We will write from now on.", "e-mail or phone calls"),
        Topic("I'm allergic to {allergen}", "Thank you, I have noted that.", "allergies"),
        Topic("Never substitute an item without asking me", "Understood.", "substitute items"),
        Topic("I live in {city}", "We deliver there every day.", "where they live"),
        Topic("My order {order} arrived late", "I'm sorry. I have sent you a coupon.", "late order"),
        Topic("The milk in order {order} arrived warm", "I have refunded it in full.", "refund for chilled goods"),
    ],
    "ko": [
        Topic("택배는 항상 문 앞에 놓아 주세요", "네, 기록해 두겠습니다.", "택배 놓는 곳"),
        Topic("연락은 전화 말고 문자로 주세요", "네, 문자로 드리겠습니다.", "전화 문자 연락"),
        Topic("저 {allergen} 알레르기가 있어요", "네, 꼭 확인하겠습니다.", "알레르기"),
        Topic("저는 항상 새벽 배송으로 받는 게 좋아요", "네, 알겠습니다.", "새벽 배송"),
        Topic("저는 {city}에 살아요", "네, 매일 배송되는 지역입니다.", "사는 곳"),
        Topic("주문 {order} 배송이 늦게 왔어요", "죄송합니다. 쿠폰을 보내 드렸습니다.", "배송 지연"),
        Topic("주문 {order} 달걀이 깨져서 왔어요", "죄송합니다. 환불해 드렸습니다.", "깨진 상품 환불"),
    ],
}  # fmt: skip
ALLERGENS = {"en": ["peanuts", "shellfish", "walnuts"], "ko": ["땅콩", "새우", "복숭아"]}
CITIES = {"en": ["Seoul", "Busan", "Incheon"], "ko": ["서울", "부산", "인천"]}
# A careless prompt has the agent save these, which leaves junk to prune.
GOODBYES = {
    "en": [
        "Thanks, that's all",
        "Thanks, that's all for today",
        "Okay thanks, that's all",
        "Can you hear me?",
    ],
    "ko": ["네 감사합니다", "네 감사합니다 수고하세요", "네 알겠습니다 감사합니다", "여보세요 들리세요?"],
}
LEFTOVER = "Migrated from the old CRM, with no notes"
# Nothing in memory answers these.
UNANSWERED = {
    "en": ["gift wrapping", "gift wrapping", "pet's name", "wine pairing"],
    "ko": ["적립 포인트", "적립 포인트", "반려동물 이름", "생일"],
}
