"""The provider, as the environment describes it. Settings import this, so it cannot use models."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

ROLES_BY_RANK = ("admin", "operator", "support", "viewer")
LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class GroupRule:
    group: str
    role: str
    spaces: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Provider:
    issuer: str
    client_id: str
    client_secret: str
    name: str
    scopes: str
    groups_claim: str
    rules: tuple[GroupRule, ...]

    def rules_for(self, groups: Iterable[str]) -> list[GroupRule]:
        """Only those of the highest role, or a viewer of one space and operator of another would operate both."""
        matching = [rule for rule in self.rules if rule.group in groups]
        highest = min((rule.role for rule in matching), key=ROLES_BY_RANK.index, default=None)
        return [rule for rule in matching if rule.role == highest]


def read_provider(variables: Mapping[str, str]) -> Provider | None:
    issuer = variables.get("MEMORY_ADMIN_OIDC_ISSUER", "").strip().rstrip("/")
    client_id = variables.get("MEMORY_ADMIN_OIDC_CLIENT_ID", "").strip()
    if not (issuer or client_id):
        return None
    if not (issuer and client_id):
        raise ImproperlyConfigured("Set both MEMORY_ADMIN_OIDC_ISSUER and MEMORY_ADMIN_OIDC_CLIENT_ID.")
    if not is_issuer(issuer):
        raise ImproperlyConfigured(
            "MEMORY_ADMIN_OIDC_ISSUER must look like https://login.example.com, without /.well-known/…. "
            "Plain http is only for loopback."
        )
    scopes = variables.get("MEMORY_ADMIN_OIDC_SCOPES") or "email profile"
    return Provider(
        issuer=issuer,
        client_id=client_id,
        client_secret=variables.get("MEMORY_ADMIN_OIDC_CLIENT_SECRET", ""),
        name=variables.get("MEMORY_ADMIN_OIDC_NAME") or "SSO",
        scopes=" ".join(dict.fromkeys(["openid", *scopes.replace(",", " ").split()])),
        groups_claim=variables.get("MEMORY_ADMIN_OIDC_GROUPS_CLAIM") or "groups",
        rules=read_rules(variables.get("MEMORY_ADMIN_OIDC_GROUPS") or "{}"),
    )


def is_issuer(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    is_private = parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in LOOPBACK)
    return is_private and bool(parts.hostname) and "/.well-known/" not in parts.path


def read_rules(text: str) -> tuple[GroupRule, ...]:
    try:
        return tuple(read_rule(group, given) for group, given in json.loads(text).items())
    except (ValueError, AttributeError) as error:
        raise ImproperlyConfigured(
            'MEMORY_ADMIN_OIDC_GROUPS must be JSON such as {"care": {"role": "support", "spaces": ["shop"]}}: '
            f"{error}."
        ) from None


def read_rule(group: str, given: object) -> GroupRule:
    if not isinstance(given, dict) or given.keys() - {"role", "spaces"}:
        raise ValueError(f"“{group}” takes only a role and spaces")
    if given.get("role") not in ROLES_BY_RANK:
        raise ValueError(f"the role of “{group}” must be one of {', '.join(ROLES_BY_RANK)}")
    spaces = given.get("spaces", [])
    if not isinstance(spaces, list) or not all(isinstance(slug, str) for slug in spaces):
        raise ValueError(f"the spaces of “{group}” must be a list of slugs")
    if spaces and given["role"] == "admin":
        raise ValueError(f"an admin reaches every space, so “{group}” cannot be limited to some")
    return GroupRule(group, given["role"], tuple(spaces))
