"""What the worker works out ahead, so that pages need not. It is all numbers and ids, never text."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from pgvector.django import HalfVectorField

from spaces.models import Space


class Digest(models.Model):
    """How far the worker has got with a space, and its last count of what the space holds."""

    space = models.OneToOneField(Space, models.CASCADE, primary_key=True, related_name="digest")
    started_at = models.DateTimeField(null=True, help_text="When its job last began.")
    tallied_until = models.DateTimeField(null=True)
    counts = models.JSONField(default=dict)
    counted_at = models.DateTimeField(null=True)
    themed_at = models.DateTimeField(null=True)


class Tally(models.Model):
    """What happened in a space in half an hour. Halves add up to the days of the reader's time zone."""

    space = models.ForeignKey(Space, models.CASCADE, related_name="+", db_index=False)
    start = models.DateTimeField()

    events = models.IntegerField(default=0)
    writes = models.IntegerField(default=0)
    created = models.IntegerField(default=0)
    folded = models.IntegerField(default=0)
    superseded = models.IntegerField(default=0)
    suppressed = models.IntegerField(default=0)
    recalls = models.IntegerField(default=0)
    empty_recalls = models.IntegerField(default=0)
    useful = models.IntegerField(default=0)
    wrong = models.IntegerField(default=0)
    decided = models.IntegerField(default=0)
    calls = models.IntegerField(default=0)
    briefed = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["space", "start"], name="one_tally")]


class Theme(models.Model):
    """The facts of a space, in any scope, that lie close to one centre."""

    space = models.ForeignKey(Space, models.CASCADE, related_name="themes")
    model = models.CharField(help_text="The embedding model that the centre belongs to.")
    centre = HalfVectorField()
    min_cosine = models.FloatField()
    wordings = ArrayField(models.BigIntegerField(), help_text="Its part of the sample, most typical first.")
    scale = models.FloatField(help_text="How many facts each one in the sample stands for.")
