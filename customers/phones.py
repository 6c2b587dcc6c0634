"""Phone numbers are kept as they were typed, and compared by what they mean."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import phonenumbers
from django.utils.translation import gettext as _
from phonenumbers import NumberParseException, PhoneNumber, PhoneNumberFormat

from spaces.errors import Invalid
from spaces.queries.workspace import workspace_region

MOST_NUMBERS = 20
TAIL = 7  # Prefixes come and go with how a number is typed. This many last digits do not.
SEPARATOR = r"[\s()./‐-―−-]"
TYPED = re.compile(rf"(?:tel:)?{SEPARATOR}*\+?(?:[0-9]|{SEPARATOR})+", re.IGNORECASE)


def visible(text: str) -> str:
    """Without the direction marks and zero-width characters that come with pasted text."""
    return "".join(each for each in text if unicodedata.category(each) != "Cf").strip()


def plain(text: str) -> str:
    shown = unicodedata.normalize("NFKC", visible(text))
    return "".join(str(unicodedata.decimal(each, each)) for each in shown)


def digits_of(text: str) -> str:
    """Empty unless the text is written like a phone number, or part of one."""
    return re.sub(r"\D", "", text) if TYPED.fullmatch(text := plain(text)) else ""


@dataclass(frozen=True)
class Number:
    text: str
    region: str = ""  # The workspace's when it was learnt, if it is a national number there.

    @classmethod
    def read(cls, text: str) -> "Number | None":
        """None unless the text could be a whole number."""
        number, region = cls(plain(text)), workspace_region() or ""
        if not (TAIL < len(number.digits) <= 30 or (len(number.digits) == TAIL and number.parsed)):
            return None
        return cls(number.text, region) if number.parsed and "+" not in number.text else number

    @classmethod
    def given(cls, text: str) -> "Number":
        if number := cls.read(text):
            return number
        raise Invalid(_("phone: give a phone number of at least 8 digits."))

    @cached_property
    def digits(self) -> str:
        return digits_of(self.text)

    @cached_property
    def parsed(self) -> PhoneNumber | None:
        """None if its country is not known: it names none, and is not a number of the region."""
        try:
            if "+" in plain(self.text):
                return phonenumbers.parse(f"+{self.digits}")
            found = phonenumbers.parse(self.digits, self.region or workspace_region())
        except NumberParseException:
            return None
        return found if phonenumbers.is_valid_number(found) else None

    @cached_property
    def canonical(self) -> str:
        """E.164, such as +12025550147; or the bare digits if the country is not known."""
        return phonenumbers.format_number(self.parsed, PhoneNumberFormat.E164) if self.parsed else self.digits

    @cached_property
    def dialled(self) -> set[str]:
        """The digits that reach it, from its own country and from abroad."""
        if not self.parsed:
            return {self.digits}
        national = phonenumbers.format_number(self.parsed, PhoneNumberFormat.NATIONAL)
        return {re.sub(r"\D", "", national), self.canonical[1:], f"00{self.canonical[1:]}"}

    def is_same(self, other: "Number") -> bool:
        if self.parsed and other.parsed:
            return self.canonical == other.canonical
        return bool(self.digits and self.dialled & other.dialled) or self.text == other.text

    def is_among(self, others: Iterable["Number"]) -> bool:
        return any(map(self.is_same, others))


def distinct(numbers: Iterable[Number]) -> list[Number]:
    """The first spelling of each."""
    kept: list[Number] = []
    for number in numbers:
        if not number.is_among(kept):
            kept.append(number)
    return kept


@dataclass(frozen=True)
class Edit:
    """A change to a customer's numbers. Applied to each space's own list, it copies no number between them."""

    wanted: list[Number]
    added: list[Number]
    removed: list[Number]

    @classmethod
    def of(cls, known: list[Number], first: str | None, texts: list[str] | None) -> "Edit":
        """`texts` replaces them all. `first` replaces the first, or leads `texts`."""
        by_text = {each.text: each for each in known}
        given = [by_text.get(each) or Number.given(each) for each in [first, *(texts or [])] if each]
        wanted = distinct(given + (known[1:] if texts is None else []))
        if len(wanted) > max(MOST_NUMBERS, len(known)):
            raise Invalid(_("phones: a customer can have up to %d numbers.") % MOST_NUMBERS)
        leading = given[:1] if first or given[:1] != known[:1] else []
        added = [each for each in wanted if each in leading or each not in known]
        return cls(wanted, added, [each for each in known if not each.is_among(wanted)])

    def apply(self, numbers: list[Number], adds: bool) -> list[Number]:
        kept = [each for each in numbers if not each.is_among(self.removed)]
        if not adds:
            return kept
        return distinct([*(each for each in self.wanted if each in self.added or each.is_among(kept)), *kept])
