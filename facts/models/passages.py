from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from pgvector.django import HalfVectorField

from facts.models.facts import Fact, Write
from spaces.models import Scope, Space


class Passage(models.Model):
    """The search index: one piece of one wording, under one model.

    It belongs to a wording and not to the fact's current content, so undoing a replacement needs no
    new vectors. Its vector is missing only while the model's endpoint is down.
    """

    space = models.ForeignKey(Space, models.DO_NOTHING, related_name="passages", db_index=False)
    scope = models.ForeignKey(Scope, models.CASCADE, related_name="+", db_index=False)
    fact = models.ForeignKey(Fact, models.DO_NOTHING, related_name="passages")
    wording = models.ForeignKey(Write, models.DO_NOTHING, related_name="passages", db_index=False)
    model = models.CharField()
    position = models.IntegerField()
    place = models.BigIntegerField(
        help_text="Consecutive for facts written one after another in a run or batch."
    )
    terms = ArrayField(models.IntegerField())
    vector = HalfVectorField(null=True)
    refused_at = models.DateTimeField(
        null=True, help_text="When the endpoint last refused this text, and no other."
    )
    fresh = models.BooleanField(db_default=False, help_text="Waiting to enter its space's HNSW index.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["wording", "model", "position"], name="one_passage")]
        indexes = [
            models.Index(fields=["scope", "id"], name="passage_by_scope"),
            models.Index(fields=["space", "id"], name="passage_by_space"),
            models.Index(fields=["place"], name="passage_by_place"),
            models.Index(fields=["space"], condition=models.Q(vector=None), name="passage_without_vector"),
            models.Index(fields=["space"], condition=models.Q(fresh=True), name="passage_fresh"),
            GinIndex(fields=["terms"], name="passage_terms"),
        ]


class PendingUse(models.Model):
    """A recall that is yet to be added to its fact's count, so that recalling never waits for that row."""

    fact_id = models.BigIntegerField()
    recalled_at = models.DateTimeField()
