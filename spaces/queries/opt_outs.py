from copy import copy
from dataclasses import replace

from spaces import sql
from spaces.access import Grant
from spaces.values import Labels


def is_opted_out(labels: Labels) -> bool:
    """That the scope names a customer whose memory is off."""
    return "customer" in labels and bool(sql.opted_out([labels["customer"]]))


def unpinned(grant: Grant) -> Grant:
    """For reading only what is shared: a pinned key would put its customer back into the scope."""
    if actor := copy(grant.actor):
        actor.pinned = {}
    return replace(grant, actor=actor)
