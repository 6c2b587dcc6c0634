from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from spaces.models.actors import Actor


class Identity(models.Model):
    """Who a person is at an OpenID Connect provider."""

    person = models.OneToOneField(Actor, models.CASCADE, related_name="identity")
    issuer = models.CharField()
    subject = models.CharField()
    follows_groups = models.BooleanField(default=False, help_text="Otherwise admins set the role and spaces.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_person_per_subject")]


class LoginLink(models.Model):
    """A person's one-time link. Only its hash is stored, and using it deletes the row."""

    class Kind(models.TextChoices):
        INVITATION = "invitation"
        RESET = "reset"
        RESCUE = "rescue"

    LIFETIMES = {
        Kind.INVITATION: timedelta(days=7),
        Kind.RESET: timedelta(days=1),
        Kind.RESCUE: timedelta(minutes=15),
    }

    person = models.OneToOneField(Actor, models.CASCADE, related_name="login_link")
    kind = models.CharField(choices=Kind)
    digest = models.CharField(unique=True)
    expires_at = models.DateTimeField()

    token = ""  # Known only when the link has just been made.

    def get_absolute_url(self) -> str:
        return reverse("login_link", args=[self.token])

    @property
    def is_expired(self) -> bool:
        return self.expires_at <= timezone.now()
