from spaces.models.actors import Access, Actor, Key, Role
from spaces.models.base import Tracked
from spaces.models.erasures import Erasure
from spaces.models.events import Change, Event
from spaces.models.jobs import Job
from spaces.models.logins import Identity, LoginLink
from spaces.models.merges import MergedId
from spaces.models.opt_outs import OptOut
from spaces.models.spaces import Scope, Space
from spaces.models.workspace import Workspace

__all__ = [
    "Access",
    "Actor",
    "Change",
    "Erasure",
    "Event",
    "Identity",
    "Job",
    "Key",
    "LoginLink",
    "MergedId",
    "OptOut",
    "Role",
    "Scope",
    "Space",
    "Tracked",
    "Workspace",
]
