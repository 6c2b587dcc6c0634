from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from runs.extraction import types
from runs.models import Channel, Run
from spaces.models import Tracked
from spaces.models.base import Checked


class Customer(Tracked):
    """Their memories are the facts whose scope has `customer` equal to `code`."""

    code = models.CharField(unique=True, help_text="The id that callers use.")
    name = models.CharField(default="")
    phone = models.CharField(default="")
    phone_tail = models.CharField(default="", db_index=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name or self.code

    def get_absolute_url(self) -> str:
        return reverse("customer", args=[self.code])

    @property
    def label(self) -> str:
        return self.code

    @property
    def scope(self) -> dict[str, str]:
        return {"customer": self.code}


class Attribute(Checked, Tracked):
    """Something that an admin wants to know of every customer."""

    IS_SETTING = True
    ABSENT = {"deleted": True}

    class Type(models.TextChoices):
        TEXT = "text", _("Text")
        NUMBER = "number", _("Number")
        BOOLEAN = "boolean", _("Yes or no")
        DATE = "date", _("Date")
        CHOICE = "choice", _("Choice")

    name = models.SlugField(_("name"), max_length=64, allow_unicode=True)
    title = models.CharField(_("label"), max_length=100)
    type = models.CharField(_("type"), choices=Type, default=Type.TEXT)
    choices = ArrayField(
        models.CharField(max_length=100), verbose_name=_("choices"), default=list, blank=True, size=100
    )
    description = models.CharField(_("description"), max_length=200, blank=True)
    deleted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["name"], condition=models.Q(deleted=False), name="one_attribute")
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def spec(self) -> types.Attribute:
        return types.Attribute(self.name, self.title, self.type, self.choices, self.description)  # type: ignore[arg-type]


class AttributeValue(Tracked):
    ABSENT = {"value": None, "is_extracted": True}

    customer = models.ForeignKey(Customer, models.CASCADE, related_name="values", db_index=False)
    attribute = models.ForeignKey(Attribute, models.CASCADE, related_name="+", db_index=False)
    value = models.JSONField(null=True)
    is_extracted = models.BooleanField(default=True, help_text="If not, extraction never overwrites it.")
    quote = models.TextField(default="")
    observed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["customer", "attribute"], name="one_value")]
        indexes = [models.Index(fields=["attribute", "value"], name="customers_by_value")]

    @property
    def label(self) -> str:
        return self.customer.code


class Conversation(models.Model):
    """A run with a customer. It names them by code, because a draft creates no customer."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="conversation")
    customer = models.CharField(db_index=True)
    channel = models.CharField(choices=Channel)
    briefing = models.JSONField(default=dict, help_text="What the agent was told at the start.")
