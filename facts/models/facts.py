"""A fact and all that hangs from it share one scope and are erased together, hence DO_NOTHING."""

from datetime import date, datetime, timedelta
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from facts import summaries
from spaces.models import Actor, Scope, Space, Tracked

UNDONE = "undone"
PREVIEW_LENGTH = 240
OPEN = ~Q(matter="") & Q(closed_at=None)
WELL_PAST = timedelta(days=7)
UNSCREENED = Q(screened=None) | Q(screened__lt=F("wording")) | Q(screened__gt=F("wording"))


class Kind(models.TextChoices):
    FACT = "fact", _("Fact")
    PREFERENCE = "preference", _("Preference")
    PROFILE = "profile", _("Profile")
    ENTITY = "entity", _("Entity")
    EPISODIC = "episodic", _("Episodic")
    EVENT = "event", _("Event")
    PROCEDURE = "procedure", _("Procedure")
    NOTE = "note", _("Note")


class State(models.TextChoices):
    LIVE = "live", _("Live")
    HELD = "held", _("Held")
    EXCLUDED = "excluded", _("Excluded")
    SUPERSEDED = "superseded", _("Superseded")
    EXPIRED = "expired", _("Expired")
    CONSOLIDATED = "consolidated", _("Consolidated")


class Outcome(models.TextChoices):
    CREATED = "created", _("Created")
    FOLDED = "folded", _("Folded")
    SUPERSEDED = "superseded", _("Settled a conflict")
    SUPPRESSED = "suppressed", _("Suppressed")
    REPLACED = "replaced", _("Replaced")
    MERGED = "merged", _("Consolidated")
    SEEN = "seen", _("Seen before")


class View(models.TextChoices):
    """Facts that deserve a look. `facts.queries.lists` defines each."""

    NEVER_USED = "never_used", _("Never used")
    STALE = "stale", _("Stale")
    REPORTED = "reported", _("Reported wrong")
    SENSITIVE = "sensitive", _("Sensitive")
    MOST_USED = "most_used", _("Most used")


class Handling(models.TextChoices):
    """How far the server may go in tidying a fact."""

    PLAIN = "plain"
    PERSONAL = "personal"  # A person's note: never folded, superseded or merged without their decision.
    LITERAL = "literal"  # Its writer says what it is the same as, so its wording is never compared.
    MERGED = "merged"  # Made by consolidation, from the facts that name it as their successor.
    SUMMARY = "summary"  # Of one conversation, and so never the same as another fact.
    ITEM = "item"  # A JSON value that a program keeps under a key, and reads back as it was.


class Matter(models.TextChoices):
    """What stays open until someone closes it."""

    ISSUE = "issue", _("Issue")
    PROMISE = "promise", _("Promise")


class Progress(models.TextChoices):
    OPEN = "open", pgettext_lazy("of an issue or a promise", "Open")
    OVERDUE = "overdue", _("Overdue")
    CLOSED = "closed", pgettext_lazy("of an issue or a promise", "Closed")
    ENDED = "ended", pgettext_lazy("of a plan", "Ended")


def live(path: str = "", *also: State, at: datetime | None = None) -> Q:
    """That a fact is live, or in one of the `also` states, and has not expired. `path` leads to it, as in `first__`."""
    unexpired = Q(**{f"{path}expires_at": None}) | Q(**{f"{path}expires_at__gt": at or timezone.now()})
    return Q(unexpired, **{f"{path}status__in": [State.LIVE, *also]})


class FactQuerySet(models.QuerySet["Fact"]):
    def live(self) -> "FactQuerySet":
        return self.filter(live())

    def present(self) -> "FactQuerySet":
        return self.exclude(status=UNDONE)

    def open(self) -> "FactQuerySet":
        """Live issues and promises that nobody has closed."""
        return self.live().filter(OPEN)

    def overdue(self, today: date) -> "FactQuerySet":
        return self.open().filter(due_on__lt=today)

    def in_state(self, state: str, at: datetime | None = None) -> "FactQuerySet":
        if state == State.LIVE:
            return self.filter(live(at=at))
        if state == State.EXPIRED:
            return self.filter(status=State.LIVE, expires_at__lte=at or timezone.now())
        return self.filter(status=state)


class Statement(Tracked):
    """What a write says, and what a fact holds once its writes are put together."""

    scope = models.ForeignKey(Scope, models.CASCADE, related_name="+", db_index=False)
    content = models.TextField()
    summary = models.CharField()
    kind = models.CharField(choices=Kind)
    importance = models.FloatField()
    metadata = models.JSONField()
    key = models.CharField(default="")
    run = models.CharField(default="")
    observed_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True)
    matter = models.CharField(choices=Matter, default="", db_default="")
    due_on = models.DateField(null=True, help_text="Of an issue or a promise, which is overdue after it.")
    ends_on = models.DateField(null=True, help_text="The last day of a plan, which then leaves briefings.")
    created_at = models.DateTimeField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.summary

    @property
    def label(self) -> str:
        return self.summary

    @property
    def searchable(self) -> str:
        return summaries.searchable(self.content, self.summary)


class Fact(Statement):
    ABSENT = {"status": UNDONE}
    GUARDED = ("times_written", "wording_id", "expires_at")

    space = models.ForeignKey(Space, models.DO_NOTHING, related_name="facts", db_index=False)
    wording = models.ForeignKey(
        "Write", models.DO_NOTHING, related_name="+", help_text="The write that gave the current content."
    )
    digest = models.UUIDField(help_text="Of the content, to find an identical restatement.")
    status = models.CharField(
        default=State.LIVE, help_text="The state, but for expiry, which is decided on reading."
    )
    successor = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="predecessors", db_index=False
    )

    handling = models.CharField(choices=Handling, default=Handling.PLAIN)
    sensitive = models.BooleanField(
        default=False, db_default=False, help_text="Health, religion and the like."
    )
    closed_at = models.DateTimeField(null=True, help_text="Of an issue or a promise.")
    timed = models.BooleanField(
        default=True, db_default=False, help_text="False until an older release's fact is read for its dates."
    )
    screened = models.BigIntegerField(null=True, help_text="The wording last read for sensitive content.")

    times_written = models.IntegerField(default=1)
    times_reused = models.IntegerField(default=0)
    times_useful = models.IntegerField(default=0)
    times_wrong = models.IntegerField(default=0, db_default=0)
    recurrence = models.GeneratedField(
        expression=F("times_written") + F("times_reused"), output_field=models.IntegerField(), db_persist=True
    )
    written_at = models.DateTimeField()
    recalled_at = models.DateTimeField(null=True)
    decayed_at = models.DateTimeField(null=True)

    as_of: datetime | None = None  # Set on a fact that was read as it was then.

    objects = FactQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["scope", "digest"], name="fact_by_content"),
            models.Index(fields=["scope", "key"], condition=~Q(key=""), name="fact_by_key"),
            models.Index(fields=["space", "status", "id"], name="fact_in_order"),
            models.Index(fields=["space", "status", "recurrence", "id"], name="fact_most_recurring"),
            models.Index(
                fields=["successor"], condition=Q(successor__isnull=False), name="fact_by_successor"
            ),
            models.Index(
                fields=["space", "times_reused", "id"], condition=Q(times_reused__gt=0), name="fact_most_used"
            ),
            models.Index(
                fields=["space", "recurrence", "id"], condition=Q(times_reused=0), name="fact_never_used"
            ),
            models.Index(fields=["space", "id"], condition=Q(times_wrong__gt=0), name="fact_reported"),
            models.Index(fields=["space", "id"], condition=Q(sensitive=True), name="fact_sensitive"),
            models.Index(fields=["space", "id"], condition=UNSCREENED, name="fact_unscreened"),
            models.Index(fields=["scope", "due_on"], condition=OPEN, name="fact_open"),
            models.Index(fields=["space", "ends_on"], condition=Q(ends_on__isnull=False), name="fact_ending"),
            models.Index(fields=["id"], condition=Q(timed=False), name="fact_untimed"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("facts", args=[self.space.slug], query={"fact": self.pk})

    @classmethod
    def stating(cls, space: Space, write: "Write", handling: Handling = Handling.PLAIN) -> "Fact":
        """An unsaved fact that says what the write says."""
        stated = {field.name: getattr(write, field.name) for field in Statement._meta.fields}
        digest = summaries.content_digest(write.content)
        return cls(space=space, digest=digest, handling=handling, written_at=write.created_at, **stated)

    @property
    def preview(self) -> str:
        """The start of what the summary does not already show."""
        shown = self.summary.removesuffix("…")
        rest = self.content.removeprefix(shown)[:PREVIEW_LENGTH]
        return f"…{rest}" if shown != self.summary and self.content.startswith(shown) else rest

    @property
    def is_in_use(self) -> bool:
        """Live, or part of a fact that is."""
        if self.status == State.CONSOLIDATED and self.successor:
            return self.successor.is_in_use
        return self.state == State.LIVE

    @property
    def is_open(self) -> bool:
        return bool(self.matter) and not self.closed_at

    def progress(self, today: date) -> Progress | None:
        """None for what neither ends nor can be closed, and for a plan that is not yet well past."""
        if self.closed_at:
            return Progress.CLOSED
        if self.matter:
            return Progress.OVERDUE if self.due_on and self.due_on < today else Progress.OPEN
        return Progress.ENDED if self.ends_on and self.ends_on < today - WELL_PAST else None

    @property
    def state(self) -> State:
        expired = (
            self.status == State.LIVE
            and self.expires_at
            and self.expires_at <= (self.as_of or timezone.now())
        )
        return State.EXPIRED if expired else State(self.status)


class Write(Statement):
    """One write, kept under the fact that it landed on: the fact's history, sources and quotes."""

    ABSENT = {"undone": True}

    fact = models.ForeignKey(Fact, models.DO_NOTHING, related_name="writes")
    outcome = models.CharField(choices=Outcome)
    actor = models.ForeignKey(Actor, models.PROTECT, null=True, related_name="+", db_index=False)
    quote = models.TextField(default="")
    fingerprint = models.UUIDField(null=True, help_text="Set where a second delivery must change nothing.")
    cosine = models.FloatField(null=True, help_text="With the fact that it was folded into.")
    undone = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["scope", "fingerprint"], name="write_seen_before"),
            models.Index(fields=["run"], condition=~Q(run=""), name="write_by_run"),
        ]

    def traced(self, outcome: str, fact: Fact) -> dict[str, Any]:
        return {
            "content": self.content,
            "quote": self.quote,
            "kind": self.kind,
            "importance": self.importance,
            "outcome": outcome,
            "held": fact.status == State.HELD,
            "is_summary": fact.handling == Handling.SUMMARY,
        }
