import secrets

from django.db import models

from spaces.models import Event, Scope


class StagedRow(models.Model):
    """A row of an upload that waits for the worker. Erasing its scope takes it too."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="staged_rows", db_index=False)
    scope = models.ForeignKey(Scope, models.CASCADE, related_name="+")
    is_entity = models.BooleanField()
    fields = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["event", "-is_entity", "id"], name="staged_in_order")]


class RejectedRow(models.Model):
    """It has no scope to be erased with, so it holds nothing of the row."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="rejected_rows")
    line = models.BigIntegerField()
    cause = models.TextField()


class MemoryIdSecret(models.Model):
    """One row, which signs the mem0 endpoint's ids. Backups hold it, unlike Django's secret key."""

    value = models.CharField(default=secrets.token_hex)
