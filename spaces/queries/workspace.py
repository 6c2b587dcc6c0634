from datetime import date
from zoneinfo import ZoneInfo

from django.utils import timezone

from spaces.models import Workspace


def workspace_zone() -> ZoneInfo:
    """For a time that has no zone. UTC until an admin chooses."""
    return Workspace.current().zone


def workspace_today() -> date:
    return timezone.now().astimezone(workspace_zone()).date()


def workspace_region() -> str | None:
    """For a phone number that has no country code, as `phonenumbers.parse` takes it."""
    return Workspace.current().phone_region or None
