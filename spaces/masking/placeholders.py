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
    PASSWORD = "[PASSWORD]"
    CODE = "[CODE]"
    KEY = "[KEY]"


PLACEHOLDER = re.compile("|".join(re.escape(secret) for secret in Secret))

Span = tuple[int, int, Secret]
