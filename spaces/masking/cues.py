"""What the words around a number say that it is."""

import re
from dataclasses import dataclass

from spaces.masking.placeholders import Secret

REACH = 80  # Characters before a number in which a cue counts.
TURN_REACH = 240
NUMBER = r"[ _-]?(?:numbers?|num|no|nr|id|code|ref|#)"
OF_DEVICE = r"(?: (?:for|of|on) (?:my|the|this) (?:new )?phone)?"
BANKS = "국민|신한|우리|하나|농협|기업|수협|신협|우체국|새마을금고|씨티|제일|토스"

WORDS: dict[Secret | None, tuple[str, str]] = {
    Secret.CARD: (r"cards?|cc|visa|mastercard|amex|maestro|pan", "카드"),
    Secret.ACCOUNT: (
        r"accounts?|acct|a/c|iban|routing|sort code|bank",
        rf"계좌|통장|은행|뱅크|입금|송금|이체|예금주|(?:{BANKS})(?= ?\Z)",
    ),
    Secret.NATIONAL_ID: (
        r"ssn|social(?: security)?|national[ _](?:id|insurance)|(?:tax|resident|identity)[ _](?:id|registration|card)|id card|rrn|itin",
        "주민 ?(?:등록|번호)|외국인 ?등록|거소 ?신고|신분증",
    ),
    Secret.PASSPORT: (r"passports?", "여권"),
    Secret.LICENCE: (r"licen[cs]es?|dl", "면허"),
    Secret.PHONE: (
        r"(?:tele|cell)?phones?|tel|mobile|cell|fax|call(?:s|ed|ing|back)?|dial|text|sms|whatsapp|messages?"
        r"|answering|reach(?:ed)?|contact|(?:my|his|her|your|our|new|home|work|office) number",
        "전화|연락|휴대폰|핸드폰|(?<!쿠)폰 ?번호|팩스|문자|직통|(?<![가-힣])(?:제|내|새) ?번호",
    ),
    None: (
        rf"(?:order|tracking|invoice|ticket|case|booking|reservation|confirmation|reference|serial|model|policy|claim"
        rf"|shipment|transaction|receipt|item|product|part|customer|member|employee|flight|coupon)(?:{NUMBER}){OF_DEVICE}"
        r"|(?:order|invoice|ticket|booking|ref|reference|shipment|parcel|package|total|about|version|costs?|paid|charged|amount|price|balance|date)(?=\W{0,4}(?:is |was |of |[a-z]{1,4}-)?\Z)"
        r"|tracking|waybill|sku|isbn|imei(?: of my phone)?|barcode|zip|post(?:al )?code|timestamp|[a-z]{1,20}_at|address(?: is)?(?=\W{0,4}\Z)",
        "(?:주문|쿠폰|접수|예약|승인|거래|상품|제품|일련|증권|계약|사건|문서|관리|고객|회원|사원|우편|등기|배송|택배|보험증|환자) ?(?:번호|코드)"
        r"|송장|바코드|사업자|법인 ?등록|학번|사번|생년월일|(?:주문|금액|가격|잔액|합계)(?=[은는이가]?\W{0,4}\Z)",
    ),
}
MEANINGS = list(WORDS)
CUE = re.compile(
    "|".join(
        f"((?<![a-z])(?:{english})(?:{NUMBER})?(?![a-z])|{korean})" for english, korean in WORDS.values()
    )
)
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
LINK = re.compile(r"\W{0,4}(?:번호)?(?:is|was|[은는이가])?\W{0,4}")
LABEL = re.compile(
    r"[ -]?\(?(?:office|home|work|mobile|cell|fax|phone|tel)\b(?! ?(?:number|no|:))", re.IGNORECASE
)
PURPOSE = re.compile(r" ?(?:번|번호)?(?:으로|로|에) ?(?:다시 )?(?:(전화|연락|문자)|입금|송금|이체)")


@dataclass(frozen=True)
class Cue:
    secret: Secret | None  # None announces a number that is to be kept.
    is_adjacent: bool = False


def before(words: str, reach: int = REACH) -> Cue | None:
    """The last cue in the words that lead up to a number."""
    words = HUMP.sub(" ", words[-reach:]).lower()
    if not (matches := list(CUE.finditer(words))):
        return None
    last = matches[-1]
    return Cue(MEANINGS[(last.lastindex or 0) - 1], bool(LINK.fullmatch(words, last.end())))


def after(text: str, place: int) -> Cue | None:
    if LABEL.match(text, place):
        return Cue(Secret.PHONE)
    if purpose := PURPOSE.match(text, place):
        return Cue(Secret.PHONE if purpose[1] else Secret.ACCOUNT)
    return None
