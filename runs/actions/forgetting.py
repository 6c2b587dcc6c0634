"""A customer's requests to be forgotten, which are heeded even when nothing else of their run is kept."""

from collections.abc import Sequence

from django.utils import timezone

from facts.actions.forgetting import Meant, find_meant, forget
from facts.models import Review
from runs.extraction.types import ForgetRequest, Message, Transcript
from runs.models import Agent, Run
from runs.queries.agents import attachments, home, settings_of


def meant_by(request: ForgetRequest, run: Run, agent: Agent) -> list[Meant]:
    """In each of the agent's spaces where it means something. If in none, Review still gets the request."""
    owner = {key: value for key, value in run.scope.items() if key != "agent"}
    attached = attachments(agent)
    if not owner or not attached:
        return []
    words = None if request.everything else request.text
    found = {each.grant: find_meant(each.grant, owner, words) for each in attached}
    return [each for each in found.values() if not each.is_nothing] or [found[home(attached).grant]]


def forget_all(run: Run, requests: Sequence[tuple[ForgetRequest, Meant]]) -> None:
    for request, meant in requests:
        forget(meant, run.scope, run=run.name, turn=request.turn)


def heed_requests(run: Run) -> None:
    """In turns that are about to be discarded, with the run locked. They never go to a language model."""
    if run.draft or not any(each["role"] == "customer" for each in run.messages):
        return
    from runs.extraction import builtin  # noqa: PLC0415 (its patterns take long to compile)

    said = Transcript(timezone.now(), [Message(each["role"], each["text"]) for each in run.messages])
    agent = settings_of(run.agent)
    for request in builtin.extract(said).requests:
        for meant in meant_by(request, run, agent):
            # The whole transcript may follow the turns that were appended.
            asked = {"run": run.name, "everything": request.everything}
            earlier = meant.grant.space.reviews.filter(reason=Review.Reason.FORGET, detail__contains=asked)
            if not (meant.is_nothing and earlier.exists()):
                forget_all(run, [(request, meant)])
