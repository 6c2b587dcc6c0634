import re
import unicodedata

# Country and trunk prefixes come and go with how a number is typed. Its last digits do not.
TAIL = 8
TYPED = re.compile(r"(?:tel:)?\+?[\d\s().\-‐-―]{8,30}")


def tail(text: str) -> str:
    """What identifies a phone number however it is typed; empty if the text is not one."""
    text = unicodedata.normalize("NFKC", text).strip()
    digits = re.sub(r"\D", "", text)
    return digits[-TAIL:] if TYPED.fullmatch(text) and len(digits) >= TAIL else ""


def some_digits(text: str) -> str:
    """The digits of text that could be part of a number; empty if it could not, or is too short to mean one."""
    digits = re.sub(r"[\s()+.\-‐-―]", "", unicodedata.normalize("NFKC", text))
    return digits if re.fullmatch(r"[0-9]{4,}", digits) else ""
