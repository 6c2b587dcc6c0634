from collections.abc import Sequence

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from spaces.models.base import Checked
from spaces.models.spaces import Space
from spaces.values import Labels


class Role(models.TextChoices):
    ADMIN = "admin", _("Admin")
    OPERATOR = "operator", _("Operator")
    SUPPORT = "support", _("Support")
    VIEWER = "viewer", _("Viewer")
    AGENT = "agent", _("Agent")


class Actor(Checked, AbstractBaseUser):
    """A person, an agent, or a program that holds a staff key. Only a person has a username."""

    name = models.CharField(_("name"), max_length=150)
    username = models.CharField(
        _("username"),
        max_length=150,
        unique=True,
        null=True,
        blank=True,
        validators=[UnicodeUsernameValidator()],
    )
    email = models.EmailField(_("e-mail address"), blank=True, default="", db_default="")
    role = models.CharField(_("role"), choices=Role)
    is_active = models.BooleanField(_("active"), default=True)
    mask_pii = models.BooleanField(default=True, help_text="For an agent: whether its free text is masked.")
    spaces: "models.ManyToManyField[Space, Access]" = models.ManyToManyField(
        Space, through="Access", related_name="actors"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = BaseUserManager["Actor"]()

    USERNAME_FIELD = "username"

    # Of this request's key: the scope that it is held to, and the ids of its own spaces.
    pinned: Labels = {}
    key_spaces: Sequence[int] = ()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["name"], condition=models.Q(role="agent"), name="one_agent_per_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def is_agent(self) -> bool:
        return self.role == Role.AGENT

    @property
    def is_viewer(self) -> bool:
        return self.role == Role.VIEWER

    @property
    def is_curator(self) -> bool:
        return self.role in (Role.ADMIN, Role.OPERATOR)

    @property
    def uses_sso(self) -> bool:
        """An identity at a provider that is no longer configured does not count."""
        return (
            settings.OIDC is not None
            and hasattr(self, "identity")
            and self.identity.issuer == settings.OIDC.issuer
        )

    @property
    def has_password_login(self) -> bool:
        return settings.PASSWORD_LOGIN and self.has_usable_password()


class Access(models.Model):
    """Lets an actor into a space. Admins need none."""

    actor = models.ForeignKey(Actor, models.CASCADE, related_name="accesses", db_index=False)
    space = models.ForeignKey(Space, models.CASCADE, related_name="accesses")
    shared_writes = models.BooleanField(_("may write shared facts"), default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["actor", "space"], name="one_access_per_space")]


class Key(models.Model):
    actor = models.ForeignKey(Actor, models.CASCADE, related_name="keys")
    name = models.CharField(max_length=150)
    prefix = models.CharField()
    digest = models.CharField(unique=True)
    pinned = models.JSONField(default=dict)
    spaces = models.ManyToManyField(
        Space, related_name="keys", help_text="What this key reaches beyond its agent's spaces."
    )
    is_local = models.BooleanField(default=False, help_text="Made by `serve` for its own machine's commands.")
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)
    rotated_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def is_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def may_rotate(self) -> bool:
        return not (self.revoked_at or self.rotated_at or self.is_local)

    @property
    def reach(self) -> list[Space]:
        return list(dict.fromkeys([*self.actor.spaces.all(), *self.spaces.all()]))
