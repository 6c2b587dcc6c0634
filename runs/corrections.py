"""The tools with which a model corrects what `recall` gave it. Each change is an event that staff can undo."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from facts.actions import pruning, replacing
from facts.actions.reconciling import Advice
from facts.actions.usage import report_useful, report_wrong
from facts.actions.writing import Batch, commit, trace_dry_run
from facts.inputs import FactInput, Replacement, Selection
from facts.models import Fact, Handling, Kind, Outcome, State
from facts.queries.facts import get_fact, selected
from runs.actions.context import BUDGET
from runs.extraction.unwanted import RESEMBLES, resemblance
from runs.prompting import ITEM_SHARE
from runs.queries.agents import Attached, attachments
from spaces import values
from spaces.errors import Forbidden, Invalid, NotFound
from spaces.locks import changing
from spaces.models import Event
from spaces.queries.opt_outs import is_opted_out

if TYPE_CHECKING:
    from runs.tools import Caller

Result = dict[str, Any]


class Recalled(BaseModel):
    id: Annotated[values.RowId, Field(description="The memory's id, as recall or remember gave it.")]


class Update(Recalled):
    content: Annotated[
        values.Content, Field(description="The whole new text, with every part that is still true.")
    ]


class Report(Recalled):
    verdict: Literal["useful", "wrong"]


def update(caller: "Caller", given: Update) -> Result:
    if (
        is_opted_out(caller.scope)
        or resemblance([given.content], caller.agent.never_remember)[0] >= RESEMBLES
    ):
        return {"id": given.id, "outcome": "dropped", "event": None}

    def correct(attached: Attached, fact: Fact) -> Result:
        # A model cannot restate what it was shown rearranged or cut short.
        if fact.handling in (Handling.LITERAL, Handling.SUMMARY) or len(fact.content) > BUDGET // ITEM_SHARE:
            raise Invalid(_("This memory cannot be reworded. Use remember, and forget if it is wrong."))
        if attached.grant.mask(given.content) == fact.content:
            return result(caller, fact, "unchanged", None)
        return (propose if attached.approve_first else reword)(caller, attached, fact, given.content)

    return with_copies(caller, given.id, correct)


def reword(caller: "Caller", attached: Attached, fact: Fact, content: str) -> Result:
    new = Replacement(content=content, run=caller.run, replaces=fact.wording_id)
    if not caller.dry_run:
        fact, event = replacing.replace(attached.grant, fact, new)
        return result(caller, fact, "updated", event)
    with rolled_back():
        fact, event = replacing.replace(attached.grant, fact, new)
        traced = fact.wording.traced(Outcome.REPLACED, fact)
    trace_dry_run(attached.grant, fact.scope.labels, caller.run, [traced])
    return result(caller, fact, "updated", None)


def propose(caller: "Caller", attached: Attached, fact: Fact, content: str) -> Result:
    """The new text waits in Review as a fact of its own. Until then the old one is in use, reported as wrong."""
    kept = {name: getattr(fact, name) for name in ("kind", "importance", "metadata", "key", "expires_at")}
    new = FactInput(content=content, scope=fact.scope.labels, run=caller.run, **kept)
    grant = replace(attached.grant, dry_run=caller.dry_run)
    (written,), event = commit(Batch(grant, [new], approve_first=True, advice=[Advice(replaces=fact)]))
    if written.fact != fact and not caller.dry_run:
        report_wrong(grant, fact)
    return result(caller, fact, "held" if written.fact.status == State.HELD else str(written.outcome), event)


def forget(caller: "Caller", given: Recalled) -> Result:
    def exclude(attached: Attached, fact: Fact) -> Result:
        event = None if caller.dry_run else pruning.exclude(attached.grant, fact, caller.run or "")[1]
        return result(caller, fact, "forgotten", event)

    return with_copies(caller, given.id, exclude)


def report(caller: "Caller", given: Report) -> Result:
    """It changes no text, so it is open for shared facts and people's notes too."""
    attached, fact = find(caller, given.id)
    count = report_useful if given.verdict == "useful" else report_wrong
    return result(caller, fact, "reported", None if caller.dry_run else count(attached.grant, fact)[1])


def result(caller: "Caller", fact: Fact, outcome: str, event: Event | None) -> Result:
    return {"id": fact.pk, "outcome": outcome, "event": event.pk if event and not caller.dry_run else None}


def read_scope(caller: "Caller") -> values.Labels:
    return {"agent": caller.agent.slug} | caller.scope


def find(caller: "Caller", fact_id: int) -> tuple[Attached, Fact]:
    for attached in attachments(caller.agent):
        try:
            return attached, get_fact(attached.grant, fact_id, read_scope(caller))
        except NotFound:
            continue
    raise NotFound(_("There is no memory %d here. Use an id that recall gave.") % fact_id)


def with_copies(caller: "Caller", fact_id: int, change: Callable[[Attached, Fact], Result]) -> Result:
    """Recall shows the same words once, so a copy that was left alone would take the changed fact's place."""
    attached, fact = find(caller, fact_id)
    copies = list(copies_of(caller, fact))
    require_own(caller, attached, fact)
    answer, changed = change(attached, fact), []
    for beside, copy in copies:
        try:
            require_own(caller, beside, copy)
            changed.append(change(beside, copy))
        except (Forbidden, Invalid):
            changed.append(result(caller, copy, "unchanged", None))
    return answer | {"copies": changed} if changed else answer


def copies_of(caller: "Caller", fact: Fact) -> Iterator[tuple[Attached, Fact]]:
    for attached in attachments(caller.agent):
        alike = selected(attached.grant, Selection(scope=read_scope(caller))).filter(digest=fact.digest)
        if fact.kind == Kind.EVENT:  # The same words about another time are another event.
            alike = alike.filter(observed_at=fact.observed_at)
        yield from ((attached, copy) for copy in alike.exclude(pk=fact.pk).select_related("scope"))


def require_own(caller: "Caller", attached: Attached, fact: Fact) -> None:
    """A call also reads wider scopes, such as its customer's company's, which other callers rely on."""
    pruning.require_changeable(attached.grant, fact)
    owner = {"customer"} if "customer" in caller.scope else caller.scope.keys() - {"agent"}
    if not (attached.grant.shared_writes or owner <= fact.scope.labels.keys()):
        raise Forbidden(_("Others share this memory, so this agent may not change it. Report it as wrong."))


@contextmanager
def rolled_back() -> Iterator[None]:
    with changing():
        yield
        transaction.set_rollback(True)
