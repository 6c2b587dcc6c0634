from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from facts.models.facts import UNDONE, Fact
from spaces.models import Scope, Space, Tracked


class Review(Tracked):
    """A pair, a fact or a request for a person to decide on. A decided row stays, so that its pair never returns."""

    ABSENT = {"status": UNDONE}
    OPEN = "open"
    OUTDATED = "outdated"  # One side was reworded before anyone decided.
    SET_ASIDE = "set_aside"  # In place of an opinion: the language model would not give one.

    class Reason(models.TextChoices):
        DUPLICATE = "duplicate", _("Possible duplicate")
        CONFLICT = "conflict", _("Conflict")
        RESTATED = "restated", _("Excluded, but stated again")
        HELD = "held", _("Waiting for approval")
        FORGET = "forget", _("Asked to be forgotten")
        WRONG = "wrong", _("Reported wrong")
        LOOK_ALIKE = "look_alike", _("Look-alike entities")
        AMBIGUOUS = "ambiguous", _("Ambiguous mention")

    class Decision(models.TextChoices):
        FIRST = "keep_first"
        SECOND = "keep_second"
        BOTH = "keep_both"

    space = models.ForeignKey(Space, models.DO_NOTHING, related_name="reviews", db_index=False)
    scope = models.ForeignKey(Scope, models.CASCADE, related_name="+")
    reason = models.CharField(choices=Reason)
    first = models.ForeignKey(Fact, models.DO_NOTHING, null=True, related_name="+")
    second = models.ForeignKey(Fact, models.DO_NOTHING, null=True, related_name="+")
    entities = ArrayField(
        models.BigIntegerField(),
        default=list,
        help_text="In place of facts: two entities, then any mention of them.",
    )
    detail = models.JSONField(default=dict, db_default={}, help_text="Of a request to be forgotten.")
    note = models.TextField(default="", db_default="", help_text="Why someone reported the fact as wrong.")
    cosine = models.FloatField(null=True)
    unsure = models.BooleanField(
        default=False, help_text="A language model, if there is one, is yet to judge it."
    )
    opinion = models.CharField(default="", help_text="What the language model made of it.")
    status = models.CharField(default=OPEN, help_text="Open, or the decision.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["space", "id"], condition=Q(status="open"), name="review_queue")]

    @staticmethod
    def replacing(old: Fact) -> dict[str, dict[str, int]]:
        """The detail of a held fact that takes the place of `old` if it is approved."""
        return {"replaces": {"fact": old.pk, "version": old.wording_id}}

    @property
    def label(self) -> str:
        return self.first.summary if self.first else ""

    @property
    def facts(self) -> list[Fact]:
        return [fact for fact in (self.first, self.second) if fact]
