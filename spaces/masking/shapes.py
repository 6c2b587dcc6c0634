"""What a number is, going by its digits and by the cue that came with it."""

import re

from spaces.masking.cues import Cue
from spaces.masking.placeholders import Secret

DIGITS = {
    Secret.CARD: range(12, 20),
    Secret.ACCOUNT: range(6, 25),
    Secret.NATIONAL_ID: range(6, 14),
    Secret.PASSPORT: range(6, 11),
    Secret.LICENCE: range(5, 19),
    Secret.PHONE: range(7, 21),
}
BIRTH = r"\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"

# Matched against a number whose separators have each become one hyphen.
UNMISTAKABLE = {
    # Resident numbers issued since October 2020 have no check digit.
    Secret.NATIONAL_ID: re.compile(rf"{BIRTH}-[1-8](?:\d{{6}}|\*{{6}})|\d{{3}}-\d\d-\d{{4}}"),
    Secret.PHONE: re.compile(
        r"\+(?:\d-?){8,15}(?:-?e?xt?-?\d+)?|0(?:2|[1-8]\d|50\d)-\d{3,4}-\d{4}|01[016789]-?\d{3,4}-?\d{4}"
        r"|(?:(?:00)?1-)?\d{3}-\d{3}-\d{4}(?:-?e?xt?-?\d+)?"
    ),
    Secret.LICENCE: re.compile(r"[12]\d-\d\d-\d{6}-\d\d"),
}
LIKELY = {
    Secret.CARD: re.compile(r"[3-69]\d{3}(?:-\d{4}){3}|3\d{3}-\d{6}-\d{4,5}"),
    # The second form is a Korean nationwide number, unless it reads as a span of years.
    Secret.PHONE: re.compile(r"0\d{1,4}(?:-\d{2,4}){2,4}|1[568]\d\d-(?!1[5-9])\d{4}"),
    # Not the 4-4-4 of a parcel, the 3-2-5 of a Korean business, or a number that starts with its date.
    Secret.ACCOUNT: re.compile(
        r"(?=(?:-?\d){11,14}\Z)(?!(?:\d{4}-){2}\d{4}\Z|20[0-3]\d-|97[89]-)\d{3,6}(?:-\d{2,7}){2,3}(?:-\d)?"
    ),
}
SEPARATORS = re.compile(r"[-./_ (),\n]+")
DATED = re.compile(rf"(?:19|20){BIRTH}")
ROUND = re.compile(r"[1-9]\d{1,5}000")
HALF_A_CARD = re.compile(r"\d{4}-\d{4}")
RESIDENT = re.compile(rf"{BIRTH}[1-8]\d{{6}}")
ISSUER = re.compile(r"[3-6]\d{12,18}|(?:2[2-7]|9)\d{14,15}")
KOREAN_PASSPORT = re.compile(r"[MSRGD]\d{3}[A-Z]\d{4}|M\d{8}")
DECIMAL = re.compile(r"[1-9]\d*\.\d{1,2}|\d{1,3}\.\d{5,}")


def of_number(number: str, cue: Cue | None) -> Secret | None:
    if DECIMAL.fullmatch(number):
        return None
    digits = digits_of(number)
    shape = SEPARATORS.sub("-", number).strip("-").replace("+-", "+")
    certain = _matching(UNMISTAKABLE, shape) or (Secret.CARD if _is_card(digits) else None)
    if cue and not cue.secret:
        # Ten and sixteen digits make order numbers too, but nobody gives a mobile's number to an order.
        is_personal = shape.startswith(("010-", "+")) or (certain and not cue.is_adjacent and shape != digits)
        return certain if is_personal else None
    if cue and cue.secret and len(digits) in DIGITS.get(cue.secret, ()):
        if cue.is_adjacent:
            return cue.secret
        if not (DATED.match(digits) or ROUND.fullmatch(number)):
            return certain or cue.secret
    if cue and cue.secret is Secret.CARD and HALF_A_CARD.fullmatch(shape):
        return _matching(LIKELY, shape) or Secret.CARD
    return certain or _matching(LIKELY, shape) or _unformatted(digits)


def of_digits(digits: str) -> Secret | None:
    """What digits are beyond doubt, with no cue and no separators to go by."""
    return Secret.CARD if _is_card(digits) else _matching(UNMISTAKABLE, digits) or _unformatted(digits)


def of_code(code: str, cue: Cue | None) -> Secret | None:
    """Letters and digits together, as on a passport."""
    if cue and cue.secret in (Secret.PASSPORT, Secret.LICENCE, Secret.NATIONAL_ID, Secret.ACCOUNT):
        return cue.secret if len(code) <= 34 else None
    if cue and not cue.secret:
        return None
    return Secret.PASSPORT if KOREAN_PASSPORT.fullmatch(code) else None


def of_iban(code: str, cue: Cue | None) -> Secret | None:
    from stdnum.iso7064 import mod_97_10  # noqa: PLC0415 (slow to import)

    compact = SEPARATORS.sub("", code).upper()
    if (not cue or cue.secret) and mod_97_10.is_valid(compact[4:] + compact[:4]):
        return Secret.ACCOUNT
    return of_code(compact, cue)


def digits_of(token: str) -> str:
    return "".join(filter(str.isdigit, token))


def _matching(shapes: dict[Secret, re.Pattern[str]], shape: str) -> Secret | None:
    return next((secret for secret, pattern in shapes.items() if pattern.fullmatch(shape)), None)


def _is_card(digits: str) -> bool:
    from stdnum import luhn  # noqa: PLC0415 (slow to import)

    return bool(ISSUER.fullmatch(digits)) and luhn.is_valid(digits)


def _unformatted(digits: str) -> Secret | None:
    # Korean barcodes have thirteen digits too, and start with 880.
    if RESIDENT.fullmatch(digits) and (not digits.startswith("880") or _passes_old_check(digits)):
        return Secret.NATIONAL_ID
    if len(digits) in range(9, 14) and digits.startswith(("0", "8210")):
        import phonenumbers  # noqa: PLC0415 (slow to import)

        regions = ("KR", "GB")
        if any(
            phonenumbers.is_possible_number_string(digits, region)
            and phonenumbers.is_valid_number(phonenumbers.parse(digits, region))
            for region in regions
        ):
            return Secret.PHONE
    return None


def _passes_old_check(digits: str) -> bool:
    from stdnum.kr import rrn  # noqa: PLC0415 (slow to import)

    return bool(rrn.calc_check_digit(digits[:-1]) == digits[-1])
