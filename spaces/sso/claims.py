from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from spaces.errors import Forbidden


@dataclass(frozen=True)
class Claims:
    """What the provider says of the person who has logged in."""

    subject: str
    username: str
    email: str  # Empty unless the provider has verified it.
    groups: frozenset[str]

    @classmethod
    def read(cls, given: Mapping[str, Any], groups_claim: str) -> "Claims":
        if not (subject := text(given.get("sub"))):
            raise Forbidden(_("The identity provider did not say who you are."))
        email = text(given.get("email")) if given.get("email_verified") in (True, "true") else ""
        groups = nested(given, groups_claim)
        return cls(
            subject=subject,
            username=text(given.get("preferred_username")) or email or subject,
            # Unicode's case rules would let a look-alike, such as the Kelvin sign for K, match an invitation.
            email=email.lower() if email.isascii() else "",
            groups=frozenset(map(text, groups if isinstance(groups, list) else [groups])) - {""},
        )


def text(value: object) -> str:
    return value if isinstance(value, str) and value.isprintable() and len(value) <= 255 else ""


def nested(claims: object, name: str) -> object:
    """A name with dots is a claim of that name if there is one, or else a path such as `realm_access.roles`."""
    if not isinstance(claims, Mapping):
        return None
    first, dot, rest = name.partition(".")
    return claims.get(name) if name in claims or not dot else nested(claims.get(first), rest)
