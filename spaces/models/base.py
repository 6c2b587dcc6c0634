from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.db import models

from spaces.errors import Invalid


class Checked(models.Model):
    class Meta:
        abstract = True

    def validate(self, constraints: bool = True) -> None:
        try:
            self.full_clean(validate_constraints=constraints)
        except ValidationError as error:
            raise Invalid.from_django(error) from None


class Tracked(models.Model):
    """A row whose changes the journal records.

    Undo never deletes. It takes a creation back by setting the `ABSENT` values, and only while the
    `GUARDED` fields are as they were created.
    """

    ABSENT: ClassVar[dict[str, Any]] = {}
    GUARDED: ClassVar[tuple[str, ...]] = ()
    IS_SETTING: ClassVar[bool] = False  # Only an admin undoes a change to a setting.

    class Meta:
        abstract = True

    @property
    def label(self) -> str:
        """How the log names this row."""
        return ""
