from spaces.access import CURATORS, Grant
from spaces.jobs import enqueue_once
from spaces.models import Job


def start(grant: Grant) -> Job:
    """Count the space and find its themes now, and not when the worker next would."""
    grant.require(CURATORS)
    return enqueue_once(Job.Kind.INSIGHTS, grant.space, grant.actor, everything=True)
