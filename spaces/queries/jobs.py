from django.db.models import Q
from django.utils.translation import gettext as _

from spaces.access import CURATORS, has_role, visible_spaces
from spaces.errors import NotFound
from spaces.models import Actor, Job


def get_job(actor: Actor, job_id: int) -> Job:
    """Anyone follows their own jobs; those who curate a space follow all of its jobs."""
    jobs = Job.objects.filter(pk=job_id)
    if not actor.is_admin:
        curated = Q(space__in=visible_spaces(actor).values("id")) if has_role(actor, CURATORS) else Q()
        # A job outside any space is a run's extraction or the sending of webhooks, and holds nothing but its status.
        jobs = jobs.filter(Q(actor=actor) | Q(space=None) | curated)
    if job := jobs.first():
        return job
    raise NotFound(_("There is no job %d.") % job_id)
