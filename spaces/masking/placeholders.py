import re
from enum import StrEnum


class Secret(StrEnum):
    CARD = "[CARD]"
    ACCOUNT = "[ACCOUNT]"
    NATIONAL_ID = "[NATIONAL_ID]"
    PASSPORT = "[PASSPORT]"
    LICENCE = "[LICENCE]"
    PHONE = "[PHONE]"
    EMAIL = "[EMAIL]"


PLACEHOLDER = re.compile("|".join(re.escape(secret) for secret in Secret))
