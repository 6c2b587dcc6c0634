from collections.abc import Iterable, Sequence
from decimal import Decimal

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import F, Func, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from customers.phones import Number
from facts.models import State, Write
from facts.models.facts import live
from runs.extraction import types
from runs.models import Channel, Run
from spaces.models import Scope, Space, Tracked
from spaces.models.base import Checked


def digit_groups(*fields: str) -> Func:
    """Every four digits in a row. An index of these finds a whole number, or part of one, however it is spaced."""
    return Func(*fields, function="customers_digit_groups", output_field=ArrayField(models.TextField()))


CUSTOMER_DIGITS, CONTACT_DIGITS = digit_groups("phones", "name", "code"), digit_groups("phones", "name")


class WithPhones(Tracked):
    """Numbers as they were typed, and for each the `Number.region`."""

    phones = ArrayField(models.CharField(), default=list)
    phone_regions = ArrayField(models.CharField(), default=list)

    class Meta:
        abstract = True

    @property
    def numbers(self) -> list[Number]:
        return list(map(Number, self.phones, self.phone_regions))

    @staticmethod
    def fields_for(numbers: Sequence[Number]) -> dict[str, list[str]]:
        return {"phones": [each.text for each in numbers], "phone_regions": [each.region for each in numbers]}


class Customer(WithPhones):
    """Their memories are the facts whose scope has `customer` equal to `code`.

    The name and phone numbers here are those that an admin set. What others give is in a `Contact`.
    """

    code = models.CharField(unique=True, help_text="The id that callers use.")
    name = models.CharField(default="")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [GinIndex(CUSTOMER_DIGITS, name="customer_digits")]

    @property
    def label(self) -> str:
        return self.code


class Contact(WithPhones):
    """A customer's name and phone numbers, as one space knows them."""

    ABSENT = {"name": "", "phones": [], "phone_regions": [], "inherits": False, "entered": False}

    customer = models.ForeignKey(Customer, models.CASCADE, related_name="contacts")
    scope = models.OneToOneField(Scope, models.CASCADE, related_name="+")
    name = models.CharField(default="")
    inherits = models.BooleanField(
        default=False, help_text="Whether the space's agents are told what an admin set on the customer."
    )
    entered = models.BooleanField(
        default=False, db_default=False, help_text="Whether staff created the customer in this space."
    )

    class Meta:
        indexes = [GinIndex(CONTACT_DIGITS, name="contact_digits")]

    @property
    def label(self) -> str:
        return self.customer.code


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


class AttributeValueQuerySet(models.QuerySet["AttributeValue"]):
    def in_force(self) -> "AttributeValueQuerySet":
        """A value goes when the fact that it came from is removed or replaced, and returns with it."""
        standing = live("source__fact__") | Q(source__fact__status=State.CONSOLIDATED) & (
            live("source__fact__successor__") | live("source__fact__successor__successor__")
        )
        unchanged = Q(source__undone=False, source__fact__wording_id__lte=F("source_id"))
        return self.filter(
            Q(source=None) | standing & unchanged, value__isnull=False, attribute__deleted=False
        )

    def known_in(self, spaces: Iterable[Space]) -> "AttributeValueQuerySet":
        """Those in force there. An attribute's first value holds: a set one before an extracted one."""
        known = self.in_force().filter(Q(scope=None) | Q(scope__space__in=spaces))
        return known.order_by("attribute_id", "is_extracted", "-observed_at", "-id")


class AttributeValue(Tracked):
    """What one space knows. Only a value that an admin set has no scope, and holds in every space."""

    ABSENT = {"value": None, "is_extracted": True}

    customer = models.ForeignKey(Customer, models.CASCADE, related_name="values", db_index=False)
    attribute = models.ForeignKey(Attribute, models.CASCADE, related_name="+", db_index=False)
    scope = models.ForeignKey(Scope, models.CASCADE, null=True, related_name="+")
    source = models.ForeignKey(
        Write, models.DO_NOTHING, null=True, related_name="+", help_text="The write of the same words."
    )
    value = models.JSONField(null=True)
    is_extracted = models.BooleanField(default=True, help_text="If not, extraction never overwrites it.")
    quote = models.TextField(default="")
    observed_at = models.DateTimeField(default=timezone.now)

    objects = AttributeValueQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["customer", "attribute", "scope"], name="one_value_per_space"),
            models.UniqueConstraint(
                fields=["customer", "attribute"], condition=Q(scope=None), name="one_value_everywhere"
            ),
        ]
        indexes = [models.Index(fields=["attribute", "value"], name="customers_by_value")]

    @property
    def label(self) -> str:
        return self.customer.code

    @property
    def text(self) -> str:
        """The value as one would type it."""
        if isinstance(self.value, bool):
            return str(self.value).lower()
        if isinstance(self.value, float):
            return format(Decimal(str(self.value)).normalize(), "f")
        return str(self.value)


class Conversation(models.Model):
    """A run with a customer. It names them by code, because a draft creates no customer."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="conversation")
    customer = models.CharField(db_index=True)
    channel = models.CharField(choices=Channel)
    briefing = models.JSONField(default=dict, help_text="What the agent was told at the start.")
