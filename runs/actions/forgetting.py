"""A customer's requests to be forgotten, which are heeded even when nothing else of their run is kept."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q
from django.utils import timezone

from facts.actions.forgetting import Meant, find_meant, forget
from facts.models import Outcome, Review, Write
from runs.extraction.types import ForgetRequest, Message, Span, Transcript
from runs.models import Agent, Run
from runs.queries.agents import attachments, home, settings_of
from spaces import merged
from spaces.models import Event
from spaces.scopes import owner_of

MOST_WITHDRAWN = 20


def meant_by(request: ForgetRequest, run: Run, agent: Agent) -> list[Meant]:
    """In each of the agent's spaces where it means something. If in none, Review still gets the request."""
    owner, attached = owner_of(run.scope), attachments(agent)
    if not owner or not attached:
        return []
    words = None if request.everything else request.text
    found = {each.grant: find_meant(each.grant, owner, words) for each in attached}
    return [each for each in found.values() if not each.is_nothing] or [found[home(attached).grant]]


def written_off_record(
    run: Run, agent: Agent, transcript: Transcript, spans: Sequence[Span]
) -> list[tuple[ForgetRequest, Meant]]:
    """An agent may have saved something itself, before the customer asked that it not be kept."""
    own = Write.objects.filter(run=run.name, actor__in=run.agent_ids).exclude(outcome=Outcome.FOLDED)
    if not (spans and (written := set(own.values_list("fact", flat=True)))):
        return []
    requests = [
        ForgetRequest(span.turn, transcript.messages[span.turn].text[span.start : span.end], everything=False)
        for span in spans[:MOST_WITHDRAWN]
        if span.turn < len(transcript.messages)
    ]
    found = []
    for request in requests:
        for meant in meant_by(request, run, agent):
            if facts := written.intersection(meant.facts or []):
                found.append((request, replace(meant, facts=sorted(facts), summary_items=set())))
                written -= facts
    return found


def is_forgotten_since(run: Run) -> bool:
    """That its owner asked, in another conversation and after this one began, to be forgotten altogether."""
    if not (owner := owner_of(run.scope)):
        return False
    requests = Review.objects.filter(
        merged.contains("scope__labels", owner),
        space__in=run.spaces.all(),
        reason=Review.Reason.FORGET,
        created_at__gt=run.started_at,
        detail__everything=True,
    )
    if "customer" not in owner:
        requests = requests.exclude(scope__labels__has_key="customer")
    for detail in requests.values_list("detail", flat=True):
        asked_in = Run.objects.filter(name=detail.get("run", ""))
        is_earlier = asked_in.filter(Q(pk=run.pk) | Q(ended_at__lte=run.started_at)).exists()
        if not (is_earlier or Event.objects.filter(pk=detail["event"], undone=True).exists()):
            return True
    return False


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
