from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string


def wired(name: str) -> Callable[..., Any]:
    """A higher package's function that a lower one offers. The setting `WIRING` lists them all."""
    return import_string(settings.WIRING[name])
