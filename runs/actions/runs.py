from collections.abc import Sequence

from django.utils.translation import gettext as _

from runs.inputs import Start
from runs.models import Agent, Run
from runs.queries.agents import Attached, attachments, extracted_to
from spaces.access import pin
from spaces.errors import Conflict, Forbidden, NotFound
from spaces.jobs import enqueue
from spaces.locks import changing
from spaces.models import Actor, Job
from spaces.values import Labels


@changing()
def start_run(
    agent: Agent,
    start: Start,
    labels: Labels,
    attached: Sequence[Attached] = (),
    is_conversation: bool = False,
) -> tuple[Run, bool]:
    """The run, and whether it is new. Starting it again as it was started changes nothing."""
    labels = pin(agent.actor, labels)
    fields = {"scope": labels, "draft": start.draft, "is_conversation": is_conversation}
    run, is_new = Run.objects.get_or_create(
        name=start.id, defaults=fields | {"agent": agent.actor, "agent_ids": [agent.actor.pk]}
    )
    same_scope = run.scope | {"agent": ""} == labels | {"agent": ""}  # A transfer changes that label.
    if not (
        same_scope
        and agent.actor.pk in run.agent_ids
        and (run.draft, run.is_conversation) == (start.draft, is_conversation)
    ):
        raise Conflict(_("The id “%s” belongs to another run.") % start.id)
    if is_new:
        run.spaces.add(*extracted_to(attached or attachments(agent)))
    return run, is_new


def locked(actor: Actor, run: Run) -> Run:
    if not (actor.is_admin or actor.is_agent):
        raise Forbidden(_("Only the agent's own key or an admin may do this."))
    if current := Run.objects.select_for_update().filter(pk=run.pk).first():
        return current
    raise NotFound(_("There is no run “%s”.") % run.name)


def require_transcript(run: Run) -> None:
    if run.is_discarded:
        raise Conflict(_("This run's transcript is no longer kept."))


@changing()
def retry(actor: Actor, run: Run) -> Job:
    """Anyone who sees a run may have its failed extraction tried again."""
    current = Run.objects.select_for_update().filter(pk=run.pk).first()
    if current is None or current.job is None or current.job.status != Job.Status.FAILED:
        raise Conflict(_("Only a failed extraction can be tried again."))
    require_transcript(current)
    failed, current.job = current.job, enqueue(Job.Kind.EXTRACT, None, actor, run_id=run.pk)
    current.save(update_fields=["job"])
    failed.result = {"retried_as": current.job.pk}
    failed.save(update_fields=["result"])
    return current.job
