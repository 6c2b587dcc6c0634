from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from phonenumbers import SUPPORTED_REGIONS

from spaces.models.base import Checked, Tracked
from spaces.zones import zone_names

ONLY_ID = 1


def validate_zone(name: str) -> None:
    if name not in zone_names():
        raise ValidationError(_("Give a time zone such as Asia/Seoul."))


def validate_region(code: str) -> None:
    if code not in SUPPORTED_REGIONS:
        raise ValidationError(_("Give a country's two-letter code, such as KR."))


class Workspace(Checked, Tracked):
    """Settings for the whole installation. Its one row is saved with the first change; empty means not chosen."""

    IS_SETTING = True

    id = models.BigIntegerField(primary_key=True, default=ONLY_ID, editable=False)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True, validators=[validate_zone])
    phone_region = models.CharField(_("phone region"), max_length=2, blank=True, validators=[validate_region])

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=ONLY_ID), name="one_workspace")]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @staticmethod
    def stored() -> "Workspace":
        return Workspace.objects.first() or Workspace()

    @staticmethod
    def current() -> "Workspace":
        """Inside `read_once`, as it was when first asked for."""
        return _read.get()()


_read: ContextVar[Callable[[], Workspace]] = ContextVar("read_workspace", default=Workspace.stored)


@contextmanager
def read_once() -> Iterator[None]:
    """Around a request or a job: one query at most, and none unless the settings are needed.

    Nothing is kept for longer, so every process sees a change at once.
    """
    token = _read.set(cache(Workspace.stored))
    try:
        yield
    finally:
        _read.reset(token)
