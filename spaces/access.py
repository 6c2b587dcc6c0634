"""Who may do what in a space. Every query and action takes the grant made here."""

from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from pydantic import BaseModel

from spaces import limits, merged, scopes, sql
from spaces.errors import Forbidden, Invalid, NotFound
from spaces.free_text import mask_json
from spaces.models import Actor, Role, Space
from spaces.values import Labels

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

ADMINS = (Role.ADMIN,)
CURATORS = (Role.ADMIN, Role.OPERATOR)
WRITERS = (Role.ADMIN, Role.OPERATOR, Role.AGENT)
STAFF = (Role.ADMIN, Role.OPERATOR, Role.SUPPORT)
PEOPLE = (*STAFF, Role.VIEWER)


@dataclass(frozen=True)
class Grant:
    space: Space
    actor: Actor | None = None  # None is the server itself, doing scheduled work.
    shared_writes: bool = True
    for_agent: Actor | None = None  # When staff write in an agent's name, its masking applies.
    dry_run: bool = False  # In a draft run, a write is only traced and a read counts as no use.

    @property
    def is_agent(self) -> bool:
        return self.actor is not None and self.actor.is_agent

    @property
    def masks(self) -> bool:
        writer = self.for_agent or self.actor
        return bool(writer and writer.is_agent and writer.mask_pii)

    def mask(self, value: T) -> T:
        """Free text, or JSON that holds some, as this writer may store it."""
        return mask_json(value) if self.masks else value

    def masked(self, given: M, *fields: str) -> M:
        return given.model_copy(update={name: self.mask(getattr(given, name)) for name in fields})

    def require(self, roles: tuple[Role, ...]) -> None:
        if self.actor:
            require(self.actor, roles)

    def read_scope(self, labels: Labels) -> Labels:
        return pin(self.actor, labels) if self.actor else labels

    def write_scope(self, labels: Labels) -> Labels:
        labels = self.read_scope(labels)
        self.require_writable(labels)
        return labels

    def require_writable(self, labels: Labels) -> None:
        if self.is_agent and scopes.is_shared(labels) and not self.shared_writes:
            raise Forbidden(
                _(
                    "This scope is shared with everyone in the space, and this agent may not write there. "
                    'Name whom the fact is about, such as {"customer": "c-17"}, or allow shared writes.'
                )
            )
        pinned = self.actor.pinned if self.actor else {}
        if pinned.keys() - labels.keys() or merged.contradicts(labels, pinned):
            raise Forbidden(_("This key may change only facts inside the scope that it is pinned to."))


def has_role(actor: Actor, roles: tuple[Role, ...]) -> bool:
    """A viewer passes for an operator, since `spaces.read_only` has let only their reads get this far."""
    return (Role.OPERATOR if actor.is_viewer else actor.role) in roles


def require(actor: Actor, roles: tuple[Role, ...]) -> None:
    if not has_role(actor, roles):
        raise Forbidden(_("The role “%s” may not do this.") % actor.get_role_display())


def pin(actor: Actor, labels: Labels) -> Labels:
    """Complete a scope with the labels that the actor's key is pinned to."""
    if merged.contradicts(labels, actor.pinned):
        raise Forbidden(_("This key is pinned to another scope."))
    if len(labels := actor.pinned | labels) > limits.SCOPE_KEYS:
        raise Invalid(
            _("scope: with the labels that its key adds, it has more than %d keys.") % limits.SCOPE_KEYS
        )
    return labels


def visible_spaces(actor: Actor) -> QuerySet[Space]:
    """The one rule of access. Runs, customers and attributes are seen through these spaces too."""
    if actor.is_admin:
        return Space.objects.all()
    return Space.objects.filter(Q(id__in=actor.accesses.values("space")) | Q(id__in=actor.key_spaces))


def open_space(actor: Actor, slug: str, roles: tuple[Role, ...]) -> Grant:
    """A space that the actor cannot see is missing; one that their role cannot use is forbidden."""
    space, shared_writes = sql.space_and_access(actor, slug)
    if space and (actor.is_admin or shared_writes is not None or space.pk in actor.key_spaces):
        require(actor, roles)
        return Grant(space, actor, actor.is_admin or bool(shared_writes))
    raise NotFound(_("There is no space “%s”.") % slug)
