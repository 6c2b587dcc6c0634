from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from spaces import limits
from spaces.models import Tracked
from spaces.models.base import Checked
from spaces.models.spaces import between


def weight(label: Any) -> "models.FloatField[float | None, float | None]":
    return models.FloatField(label, null=True, blank=True, validators=between(0, 1))


class Preset(Checked, Tracked):
    """Named ranking options for the whole workspace. An empty option follows the space."""

    IS_SETTING = True
    ABSENT = {"deleted": True}
    OVERRIDES = (
        "top_k",
        "min_relevance",
        "meaning_weight",
        "keywords_weight",
        "context_weight",
        "importance_weight",
        "recency_weight",
        "usage_weight",
    )
    OPTIONS = ("description", "newest_first", "rerank", *OVERRIDES)
    GUARDED = OPTIONS

    name = models.SlugField(_("name"), max_length=64, allow_unicode=True)
    description = models.CharField(_("description"), max_length=200, blank=True)
    newest_first = models.BooleanField(_("newest first"), default=False)
    rerank = models.BooleanField(_("reread the best word by word"), default=False)
    top_k = models.IntegerField(_("top-k"), null=True, blank=True, validators=between(1, limits.PAGE_ITEMS))
    min_relevance = weight(_("minimum relevance"))
    meaning_weight = weight(_("meaning"))
    keywords_weight = weight(_("keywords"))
    context_weight = weight(_("neighbours"))
    importance_weight = weight(_("importance"))
    recency_weight = weight(_("recency"))
    usage_weight = weight(_("access history"))
    deleted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["name"], condition=models.Q(deleted=False), name="one_preset")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        return self.name

    @property
    def overrides(self) -> list[tuple[Any, float]]:
        values = (
            (field, getattr(self, field.name)) for field in self._meta.fields if field.name in self.OVERRIDES
        )
        return [(field.verbose_name, value) for field, value in values if value is not None]
