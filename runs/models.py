from datetime import datetime, timedelta
from datetime import timezone as fixed_zone
from zoneinfo import ZoneInfo

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from spaces.models import Access, Actor, Job, Space, Workspace
from spaces.models.base import Checked
from spaces.models.spaces import between
from spaces.models.workspace import validate_zone

REMEMBER = (
    "Save one lasting fact that the user stated or confirmed and that will help in a later conversation: "
    "a preference, a profile detail, an open issue or an agreed follow-up. Not small talk, guesses or live values."
)
OPTED_OUT = "opted_out"
LAST_ACTIVE = Coalesce("ended_at", "started_at")


class Channel(models.TextChoices):
    PHONE = "phone", _("Phone")
    CHAT = "chat", _("Chat")
    WEB = "web", _("Web")


class SpeakerRole(models.TextChoices):
    CUSTOMER = "customer", _("Customer")
    AGENT = "agent", _("Agent")
    TOOL = "tool", _("Tool")


class Extractor(models.TextChoices):
    AUTO = "auto", _("The language model, if one is configured")
    BUILT_IN = "built_in", _("Always the built-in extractor")
    MODEL = "model", _("Always the language model")


def default_channels() -> list[str]:
    return [Channel.PHONE.value]


class Agent(Checked):
    """An agent's settings. One that a key brought into being has the defaults until they are saved."""

    actor = models.OneToOneField(Actor, models.CASCADE, primary_key=True, related_name="agent")
    memory_enabled = models.BooleanField(_("memory enabled"), default=True)
    briefing_channels = ArrayField(
        models.CharField(choices=Channel),
        verbose_name=_("channels that get a briefing"),
        default=default_channels,
        blank=True,
    )
    briefing_characters = models.IntegerField(
        _("briefing size, in characters"), default=2_000, validators=between(500, 20_000)
    )
    summary_days = models.IntegerField(
        _("days that a conversation is briefed"), default=90, db_default=90, validators=between(1, 3_650)
    )
    transcript_days = models.IntegerField(
        _("days that a transcript is kept"), null=True, blank=True, validators=between(1, 3_650)
    )
    idle_minutes = models.IntegerField(
        _("minutes of silence that end a chat"), default=30, db_default=30, validators=between(1, 43_200)
    )
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True, validators=[validate_zone])
    remember_description = models.TextField(
        _("description of the remember tool"), max_length=2_000, default=REMEMBER
    )
    never_remember = ArrayField(
        models.CharField(max_length=300), verbose_name=_("never remember"), default=list, blank=True, size=100
    )
    extractor = models.CharField(_("extractor"), choices=Extractor, default=Extractor.AUTO, db_default="auto")
    extraction_instructions = models.TextField(
        _("instructions for the language model"), max_length=2_000, blank=True, default="", db_default=""
    )
    transfers_to = models.ManyToManyField(
        Actor, related_name="+", blank=True, help_text="Agents of other spaces that its keys may transfer to."
    )

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("agent", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone) if self.time_zone else Workspace.current().zone

    @property
    def slug(self) -> str:
        return self.actor.name


class Attachment(models.Model):
    """How an agent uses a space that it has access to."""

    access = models.OneToOneField(Access, models.CASCADE, primary_key=True, related_name="attachment")
    preset = models.CharField(default="")
    auto_remember = models.BooleanField(default=False)
    approve_first = models.BooleanField(default=False)


class Run(models.Model):
    """One execution: a call, a chat, a document. Its reads and writes are the events that carry its name."""

    name = models.CharField(unique=True)
    agent = models.ForeignKey(Actor, models.PROTECT, related_name="runs")
    agent_ids = ArrayField(
        models.BigIntegerField(), help_text="Every agent that has had it, through transfers."
    )
    scope = models.JSONField(help_text="Labels. A run spans spaces, so erasure finds it by these.")
    spaces = models.ManyToManyField(Space, related_name="runs", help_text="Where it is extracted to.")
    draft = models.BooleanField(default=False)
    is_conversation = models.BooleanField(default=False)
    briefed = ArrayField(
        models.BigIntegerField(),
        default=list,
        db_default=[],
        help_text="The wordings that its briefing gave.",
    )
    started_at = models.DateTimeField(default=timezone.now)

    heard_at = models.DateTimeField(null=True, help_text="When turns were last appended, until it ends.")
    received = models.IntegerField(
        default=0, db_default=0, help_text="Messages appended, with those ignored."
    )
    masked_words = models.JSONField(default=dict, db_default={}, help_text="Keyed hashes, until it ends.")

    ended_at = models.DateTimeField(null=True)
    checksum = models.IntegerField(null=True, help_text="Of the transcript. Too short to tell any of it.")
    utc_offset = models.DurationField(
        default=timedelta(), help_text="Where it took place, for words such as “tomorrow”."
    )
    messages = models.JSONField(default=list)
    document = models.TextField(default="")
    transcript_removed_at = models.DateTimeField(null=True, help_text="When its retention period ran out.")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    extracted_at = models.DateTimeField(null=True)
    dropped = models.JSONField(default=list)
    skipped = models.CharField(default="", help_text="Why nothing was extracted, if that was not even tried.")

    class Meta:
        indexes = [
            GinIndex(fields=["scope"], opclasses=["jsonb_path_ops"], name="run_scope"),
            models.Index(fields=["started_at"], name="run_time"),
            models.Index(
                "agent", LAST_ACTIVE, condition=models.Q(transcript_removed_at=None), name="run_retained"
            ),
            models.Index(
                fields=["heard_at"], condition=models.Q(heard_at__isnull=False), name="run_going_on"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.name])

    @property
    def local_end(self) -> datetime:
        assert self.ended_at, "The run has not ended."
        return self.ended_at.astimezone(fixed_zone(self.utc_offset))

    @property
    def is_discarded(self) -> bool:
        """That its transcript was never kept, or no longer is."""
        return bool(self.transcript_removed_at) or self.skipped == OPTED_OUT

    @property
    def status(self) -> str:
        """Open, or else its extraction's status."""
        return self.job.status if self.job else "open"
