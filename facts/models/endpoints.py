from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from spaces.encryption import decrypt, encrypt

KEYS = "model endpoint keys"


class EndpointSettings(models.Model):
    """What the Models page saved. `facts.endpoints` lets variables win over it."""

    name = models.CharField(primary_key=True, help_text="`chat` or `embedding`.")
    url = models.CharField(default="")
    model = models.CharField(default="")
    # Neither `dumpdata` nor a backup holds it.
    encrypted_key = models.TextField(default="", db_default="", serialize=False)
    timeout = models.FloatField(null=True)
    max_tokens = models.IntegerField(null=True)
    query_prefix = models.CharField(default="")
    passage_prefix = models.CharField(default="")

    @property
    def key(self) -> str:
        """Empty if there is none, or if it was saved under another secret."""
        return self.encrypted_key and decrypt(KEYS, self.encrypted_key)

    @key.setter
    def key(self, key: str) -> None:
        self.encrypted_key = encrypt(KEYS, key) if key else ""


class ModelUsage(models.Model):
    """What one piece of work asked of the language model. It holds only numbers, so erasure leaves it."""

    spaces = ArrayField(models.BigIntegerField(), help_text="Those that the work was for.")
    run = models.BigIntegerField(null=True, db_index=True)
    model = models.CharField()
    calls = models.IntegerField()
    failures = models.IntegerField()
    input_tokens = models.BigIntegerField()
    output_tokens = models.BigIntegerField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
