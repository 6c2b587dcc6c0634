"""A document that staff give to one space is a run of their own, and needs no agent."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone
from django.utils.translation import gettext as _

from runs.inputs import Document
from runs.models import Run
from spaces.access import CURATORS, Grant
from spaces.errors import Invalid
from spaces.jobs import enqueue
from spaces.locks import changing
from spaces.models import Job, Space, Workspace


@changing()
def add_document(grant: Grant, given: Document) -> Run:
    assert grant.actor, "The server itself adds no documents."
    grant.require(CURATORS)
    if grant.space.form == Space.Form.WIKI:
        raise Invalid(_("A wiki keeps a document whole. Add it as a note."))
    now = timezone.localtime(timezone=Workspace.current().zone)
    run = Run.objects.create(
        name=f"document-{uuid4().hex[:12]}",
        agent=grant.actor,
        agent_ids=[grant.actor.pk],
        scope=grant.write_scope(given.scope),
        document=given.text,
        ended_at=now,
        utc_offset=now.utcoffset() or timedelta(),
    )
    run.spaces.add(grant.space)
    run.job = enqueue(Job.Kind.EXTRACT, None, grant.actor, run_id=run.pk)
    run.save(update_fields=["job"])
    return run
