"""The model endpoints as an admin may see them, which is never with a key, and what they have been asked."""

from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from django.db.models import Q, QuerySet, Sum
from django.db.models.functions import TruncDate

from facts.embedding import remote
from facts.endpoints import SETTINGS, Endpoint
from facts.models import EndpointSettings, ModelUsage
from facts.providers import presets
from spaces.access import ADMINS, require
from spaces.models import Actor, Space

USAGE = ("calls", "failures", "input_tokens", "output_tokens")


def describe(actor: Actor, endpoint: Endpoint) -> dict[str, Any]:
    require(actor, ADMINS)
    settings, variables = endpoint.settings(), endpoint.variables()
    has_key = bool(settings.pop("KEY"))
    encrypted = EndpointSettings.objects.filter(name=endpoint.name).exclude(encrypted_key="")
    return {name.lower(): value for name, value in settings.items()} | {
        "url": without_credentials(settings["URL"]),
        "timeout": number(settings["TIMEOUT"]),
        "max_tokens": int(settings["MAX_TOKENS"]) if settings["MAX_TOKENS"].isdecimal() else None,
        "has_key": has_key,
        "key_unreadable": not has_key and "URL" not in variables and encrypted.exists(),
        "set_by_variables": fixed(endpoint),
        "presets": presets(endpoint.name),
    }


def fixed(endpoint: Endpoint) -> list[str]:
    """The settings that variables decide."""
    variables = endpoint.variables()
    return [name.lower() for name in (SETTINGS if "URL" in variables else variables)]


def without_credentials(url: str) -> str:
    """A variable's URL is not checked as a saved one is, and may hold a password."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="").geturl()


def number(text: str) -> float | None:
    return float(text) if text.replace(".", "", 1).isdecimal() else None


def spaces_on_endpoint() -> QuerySet[Space]:
    using = Q(embedding_model__startswith=remote.PREFIX) | Q(indexed_model__startswith=remote.PREFIX)
    return Space.objects.filter(using).order_by("slug")


def usage_of_run(run_id: int) -> dict[str, Any] | None:
    """Over all its attempts. The model is that of the last."""
    rows = list(ModelUsage.objects.filter(run=run_id).order_by("id"))
    if not rows:
        return None
    return {"model": rows[-1].model} | {name: sum(getattr(row, name) for row in rows) for name in USAGE}


def usage_by_day(space: Space, since: datetime) -> list[dict[str, Any]]:
    rows = ModelUsage.objects.filter(spaces__contains=[space.pk], created_at__gte=since)
    sums = {f"model_{name}": Sum(name) for name in USAGE}
    return list(rows.values(period=TruncDate("created_at")).annotate(**sums))
