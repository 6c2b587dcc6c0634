from django.db import models

from spaces.models.base import Tracked


class OptOut(Tracked):
    """A customer id whose owner does not want to be remembered. It holds in every space."""

    ABSENT = {"active": False}

    code = models.CharField(unique=True)
    active = models.BooleanField(default=False)

    @property
    def label(self) -> str:
        return self.code
