from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Now
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from spaces import limits, scopes
from spaces.models.base import Checked, Tracked


def between(low: float, high: float) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def default_model() -> str:
    return settings.DEFAULT_EMBEDDING_MODEL


def default_single_valued() -> list[str]:
    return ["lives_in", "works_at", "belongs_to"]


class Space(Checked, Tracked):
    IS_SETTING = True

    class Form(models.TextChoices):
        VECTOR = "vector", _("Vector")
        GRAPH = "graph", _("Graph")
        WIKI = "wiki", _("Wiki")

    class Consolidation(models.TextChoices):
        OFF = "off", _("Off")
        DAILY = "daily", _("Daily")
        WEEKLY = "weekly", _("Weekly")

    slug = models.SlugField(_("slug"), max_length=64, unique=True, allow_unicode=True)
    name = models.CharField(_("name"), max_length=100)
    form = models.CharField(_("index form"), choices=Form, default=Form.VECTOR)
    created_at = models.DateTimeField(auto_now_add=True)

    embedding_model = models.CharField(_("embedding model"), max_length=200, default=default_model)
    # Reads and writes use this model; it follows `embedding_model` once every fact has the new vectors.
    indexed_model = models.CharField(max_length=200, default=default_model, editable=False)

    dedupe_threshold = models.FloatField(_("dedupe threshold"), default=0.9, validators=between(0.5, 1))
    supersede_on_conflict = models.BooleanField(_("supersede on conflict"), default=False)
    single_valued = ArrayField(
        models.CharField(max_length=limits.ID_CHARACTERS),
        verbose_name=_("single-valued relationships"),
        default=default_single_valued,
        blank=True,
        size=100,
    )

    decay_days = models.FloatField(
        _("decay τ, in days"), default=90, null=True, blank=True, validators=between(0.01, 36_500)
    )
    recency_boost = models.BooleanField(_("recency boost"), default=True)
    top_k = models.IntegerField(_("top-k"), default=10, validators=between(1, limits.PAGE_ITEMS))
    min_relevance = models.FloatField(_("minimum relevance"), default=0.1, validators=between(0, 1))
    meaning_weight = models.FloatField(_("meaning"), default=0.6, validators=between(0, 1))
    keywords_weight = models.FloatField(_("keywords"), default=0.4, validators=between(0, 1))
    context_weight = models.FloatField(_("neighbours"), default=0.5, validators=between(0, 1))
    importance_weight = models.FloatField(_("importance"), default=0.4, validators=between(0, 1))
    recency_weight = models.FloatField(_("recency"), default=0.3, validators=between(0, 1))
    usage_weight = models.FloatField(_("access history"), default=0.3, validators=between(0, 1))

    consolidation = models.CharField(_("consolidation"), choices=Consolidation, default=Consolidation.WEEKLY)
    read_retention_days = models.IntegerField(
        _("read log retention, in days"), default=90, validators=between(1, 36_500)
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        tab = {"graph": "graph", "wiki": "notes"}.get(self.form, "facts")
        return reverse(tab, args=[self.slug])

    @property
    def label(self) -> str:
        return self.name


class Scope(models.Model):
    """One set of labels in one space: the unit of locking, of search and of erasure.

    Every row that holds a person's text points here, so deleting a scope leaves nothing behind.
    """

    space = models.ForeignKey(Space, models.CASCADE, related_name="scopes", db_index=False)
    labels = models.JSONField()
    digest = models.UUIDField()
    size = models.BigIntegerField(
        default=0, help_text="Passages ever indexed here; it picks the search plan."
    )
    changed_at = models.DateTimeField(
        db_default=Now(), help_text="When it last gained or lost a live fact. A trigger keeps it."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["space", "digest"], name="one_row_per_scope")]
        indexes = [GinIndex(fields=["labels"], opclasses=["jsonb_path_ops"], name="scope_labels")]

    def __str__(self) -> str:
        return scopes.spell(self.labels)
