"""Dalbit Market's invented customers."""

from customers.actions.attributes import define_attribute
from customers.actions.customers import update_customer
from spaces.models import Actor

# The first six have calls and memories of their own, in `calls` and `support`.
REGULARS = 6
NAMES = [
    "김하늘", "Maren Okafor", "박도윤", "Theo Lindqvist", "이서윤", "Priya Venn",
    "최지우", "Noor Haddadi", "정민준", "Callum Reyes", "강수아", "Ines Barrow",
    "윤시우", "Tomas Adeyemi", "임채원", "Wren Castellan", "한예준", "Dara Molnar",
    "오다인", "Felix Amadi", "서지호", "Lena Quist", "신유나", "Ravi Thorne",
    "권태오", "Mika Sorrel", "황보람", "Odile Marsh", "송은재", "Jonas Achebe",
    "문가을", "Elif Norwood", "배준서", "Sana Whitlock", "조아라", "Hugo Brandvold",
]  # fmt: skip
CUSTOMERS = {f"c-{number}": name for number, name in enumerate(NAMES, 1001)}
TIERS = ["Basic", "Silver", "Gold"]


def language(code: str) -> str:
    return "en" if CUSTOMERS[code].isascii() else "ko"


def phone(code: str) -> str:
    """From ranges that no one is given."""
    is_abroad = language(code) == "en" and code != "c-1004"
    return f"+1 202-555-01{code[-2:]}" if is_abroad else f"010-0000-{code[-4:]}"


def fill(admin: Actor) -> None:
    define_attribute(
        admin, "tier", title="회원 등급", type="choice", choices=TIERS, description="Membership tier"
    )
    for number, (code, name) in enumerate(CUSTOMERS.items()):
        tier = {"tier": TIERS[number % len(TIERS)]} if number >= REGULARS else {}
        update_customer(admin, code, {"name": name, "phone": phone(code)}, tier)
    update_customer(admin, "c-1003", {}, {"tier": "Silver"})
