"""Only numbers and verbs are stored. Customer ids and run names are looked up on the way out, so erasure reaches them."""

from base64 import b64encode
from secrets import token_bytes

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from spaces.encryption import decrypt, encrypt
from webhooks.verbs import ANNOUNCED

SECRET_PREFIX = "whsec_"
SECRETS = "webhook secrets"


class Happening(models.Model):
    """The ids are no foreign keys: an entry outlives what it names, and neither writers nor erasure wait for one."""

    verb = models.CharField()
    space = models.BigIntegerField(null=True)
    event = models.BigIntegerField(null=True)
    review = models.BigIntegerField(null=True)
    run = models.BigIntegerField(null=True)
    job = models.BigIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Pending(Happening):
    """Left by a trigger, in the transaction of the change itself, until `publish` moves it to the feed."""


class Entry(Happening):
    id = models.BigIntegerField(primary_key=True, help_text="Its position in the feed, given after commit.")
    facts = ArrayField(models.BigIntegerField(), default=list)
    last_change = models.BigIntegerField(default=0, help_text="How far its event had grown.")

    class Meta:
        indexes = [models.Index(fields=["event"], name="entry_by_event")]

    @property
    def label(self) -> str:
        return str(ANNOUNCED.get(self.verb, self.verb))


class Feed(models.Model):
    """One row. Whoever adds entries locks it, so they become visible in the order of their positions."""

    head = models.BigIntegerField(default=0, help_text="The last position given.")
    pruned_to = models.BigIntegerField(default=0, help_text="The last position removed.")


class Webhook(models.Model):
    url = models.CharField()
    events = ArrayField(models.CharField(), default=list, help_text="Verbs. Empty means all.")
    # Neither `dumpdata` nor a backup holds it.
    encrypted_secret = models.TextField(default="", db_default="", serialize=False)
    outages = models.IntegerField(default=0, help_text="Attempts in a row that found the receiver down.")
    paused_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("webhook", args=[self.pk])

    @property
    def secret(self) -> str:
        """Empty after a restore, or if it was saved under another secret of the installation."""
        return decrypt(SECRETS, self.encrypted_secret)

    def draw_secret(self) -> None:
        self.encrypted_secret = encrypt(SECRETS, SECRET_PREFIX + b64encode(token_bytes(32)).decode())

    @property
    def needs_secret(self) -> bool:
        return not self.secret

    def wants(self, entry: Entry) -> bool:
        return not self.events or entry.verb in self.events


class Delivery(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")

    class Error(models.TextChoices):
        STATUS = "status", _("The answer was not a success")
        REDIRECT = "redirect", _("Redirects are not followed")
        TIMEOUT = "timeout", _("No answer in time")
        CONNECTION = "connection", _("The connection or its certificate failed")
        UNKNOWN_HOST = "unknown_host", _("The host name was not found")
        ADDRESS = "address", _("The address is not allowed")

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="deliveries")
    status = models.CharField(choices=Status, default=Status.QUEUED)
    attempts = models.IntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)
    next_attempt_at = models.DateTimeField(null=True, default=timezone.now)
    response_status = models.IntegerField(null=True)
    error = models.CharField(choices=Error, default="")

    class Meta:
        indexes = [
            models.Index(fields=["webhook", "id"], name="delivery_list"),
            models.Index(
                fields=["webhook", "next_attempt_at", "id"],
                condition=models.Q(status="queued"),
                name="delivery_due",
            ),
        ]
