from django.db import models
from django.utils import timezone

from spaces.models.actors import Actor
from spaces.models.spaces import Scope, Space

EMPTY_RECALL = models.Q(verb="recall", detail__results=[])


class Event(models.Model):
    """One intent. Its `detail` and `run` may name a person only if it has a `scope` to be erased with."""

    space = models.ForeignKey(Space, models.CASCADE, null=True, related_name="events", db_index=False)
    scope = models.ForeignKey(Scope, models.CASCADE, null=True, related_name="+")
    actor = models.ForeignKey(Actor, models.PROTECT, null=True, related_name="+", db_index=False)
    verb = models.CharField()
    run = models.CharField(default="")
    detail = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    is_read = models.BooleanField(default=False)
    undoable = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    undoes = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )

    class Meta:
        indexes = [
            models.Index(fields=["space", "id"], name="event_log"),
            models.Index(fields=["space", "verb", "id"], name="event_log_by_verb"),
            models.Index(fields=["space", "created_at"], name="event_time"),
            models.Index(
                fields=["space", "created_at"], condition=models.Q(is_read=True), name="event_reads"
            ),
            models.Index(fields=["run"], condition=~models.Q(run=""), name="event_run"),
            models.Index(fields=["space", "created_at"], condition=EMPTY_RECALL, name="event_empty_recalls"),
        ]

    def __str__(self) -> str:
        return f"#{self.pk} ({self.verb})"


class Change(models.Model):
    """What an event did to one row. It carries that row's scope, so erasure takes only its own part."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="changes", db_index=False)
    scope = models.ForeignKey(Scope, models.CASCADE, null=True, related_name="+")
    table = models.CharField()
    row = models.BigIntegerField()
    label = models.CharField(default="")
    before = models.JSONField()
    after = models.JSONField()

    class Meta:
        indexes = [
            models.Index(fields=["event", "id"], name="change_by_event"),
            models.Index(fields=["row", "table"], name="change_by_row"),
        ]
