import json
from uuid import uuid4

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _


class Erasure(models.Model):
    """That something was erased or revoked. It can confirm an id, but does not hold one.

    A restore repeats the erasures that its backup does not know of.
    """

    class Kind(models.TextChoices):
        CUSTOMER = "customer", _("A customer was erased")
        SCOPE = "scope", _("A scope was erased")
        FACT = "fact", _("A fact was erased")
        SPACE = "space", _("A space was deleted")
        KEY = "key", _("A key was revoked")
        PERSON = "person", _("A person was deactivated")

    uuid = models.UUIDField(default=uuid4, unique=True, help_text="The same in every backup.")
    kind = models.CharField(choices=Kind)
    space = models.CharField(default="", help_text="A slug, since the record outlives the space.")
    secret = models.CharField(help_text="The hash's key. It is kept here so that a backup carries it.")
    digest = models.CharField(db_index=True)
    reference = models.CharField(default="", help_text="The caller's number for the request.")
    rows = models.JSONField(default=dict, help_text="For a fact: its number, and the turns struck.")
    scopes = ArrayField(models.BigIntegerField(), default=list, help_text="What caches must drop.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)


def keyed_hash(secret: str, subject: object) -> str:
    value = json.dumps(subject, sort_keys=True)
    return salted_hmac("erasure", value, secret, algorithm="sha256").hexdigest()
