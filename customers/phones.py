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
