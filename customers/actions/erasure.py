"""The only thing that destroys. One log entry with counts remains, and no undo brings anything back."""

from collections import Counter

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from customers.actions.forgetting import changes_to, deleted, forget_briefed, forget_entities, forget_facts
from customers.models import AttributeValue, Customer
from facts.models import Fact
from graphs import names
from graphs.models import Edge, Entity
from runs.models import Run
from spaces.access import ADMINS, Grant, require
from spaces.errors import Invalid
from spaces.locks import erasing, lock_scopes_of
from spaces.models import Actor, Event, Job, Key, Scope, Space
from spaces.scopes import is_shared
from spaces.values import Labels
from spaces.wiring import wired

COUNTED = {
    "facts": "facts.Fact",
    "writes": "facts.Write",
    "vectors": "facts.Passage",
    "entities": "graphs.Entity",
    "reviews": "facts.Review",
    "runs": "runs.Run",
    "events": "spaces.Event",
    "attributes": "customers.AttributeValue",
}


@erasing()
def erase_customer(actor: Actor, code: str) -> dict[str, int]:
    """Everywhere, whether or not they ever had a conversation."""
    require(actor, ADMINS)
    labels = {"customer": code}
    gone = erase_runs(Run.objects.filter(scope__contains=labels))
    scopes = Scope.objects.filter(labels__contains=labels)
    spaces = list(Space.objects.filter(id__in=scopes.values("space")))
    gone += erase_scopes(scopes)
    gone += erase_entity(f"customer:{code}")
    customer, values = Customer.objects.filter(code=code), AttributeValue.objects.filter(customer__code=code)
    gone += deleted(Event.objects.filter(id__in=(changes_to(customer) | changes_to(values)).values("event")))
    gone += deleted(customer) + deleted(Key.objects.filter(pinned__contains=labels))
    return report(actor, spaces[0] if len(spaces) == 1 else None, "customer", gone)


@erasing()
def erase_scope(grant: Grant, labels: Labels) -> dict[str, int]:
    """Every scope of this space that contains the labels, and such runs of the agents attached to it."""
    grant.require(ADMINS)
    if not labels:
        raise Invalid(_("scope: name the scope to erase. To erase everything, delete the space."))
    agents = list(grant.space.accesses.values_list("actor_id", flat=True))
    gone = erase_runs(Run.objects.filter(scope__contains=labels, agent_ids__overlap=agents))
    gone += erase_scopes(grant.space.scopes.filter(labels__contains=labels))
    return report(grant.actor, grant.space, "scope", gone)


@erasing()
def erase_fact(grant: Grant, fact: Fact) -> dict[str, int]:
    grant.require(ADMINS)
    return report(grant.actor, grant.space, "fact", forget_facts(Fact.objects.filter(pk=fact.pk)))


def erase_runs(runs: QuerySet[Run]) -> Counter[str]:
    """Waits for an extraction that is storing. One that is still reading then finds its run gone."""
    held = list(runs.select_for_update().order_by("id").values_list("id", "name", "job_id"))
    Job.objects.filter(id__in=[job for _pk, _name, job in held], status=Job.Status.QUEUED).update(
        status=Job.Status.DONE
    )
    # A run may also have read with a wider scope than its own.
    reads = Event.objects.filter(
        is_read=True,
        run__in=[name for _pk, name, _job in held],
        actor__in=[pk for ids in runs.values_list("agent_ids", flat=True) for pk in ids],
    )
    return deleted(reads) + deleted(Run.objects.filter(id__in=[pk for pk, _name, _job in held]))


def erase_scopes(scopes: QuerySet[Scope]) -> Counter[str]:
    ids = list(scopes.select_for_update().order_by("id").values_list("id", flat=True))
    forget_briefed(Fact.objects.filter(scope_id__in=ids))
    # A run that was never started is known by its events, and may also have read with no one's scope.
    runs = set(Event.objects.filter(scope_id__in=ids).exclude(run="").values_list("run", flat=True))
    shared = (
        Event.objects.filter(is_read=True, run__in=runs).exclude(run="").values_list("id", "scope__labels")
    )
    gone = deleted(Event.objects.filter(id__in=[pk for pk, labels in shared if is_shared(labels)]))
    return gone + deleted(Scope.objects.filter(id__in=ids))


def erase_entity(entity: str) -> Counter[str]:
    """The customer as a shared graph knows them, with what was merged into them and their triples."""
    wired("unstage_entity")(entity)
    # Entity ids ignore letter case and spacing, but customers' ids do not: `Kim` is not `kim`.
    handle = names.fold(entity)
    spelled = Entity.objects.filter(space__in=Space.objects.all(), key=names.split(handle)[1], entity=entity)
    members = Entity.objects.filter(space__in=spelled.values("space"), node=handle).exclude(merged_into=None)
    rows = (spelled | members).exclude(scope__labels__has_key="customer")
    lock_scopes_of(rows)
    ids = list(rows.values_list("id", flat=True))
    gone = forget_facts(
        Fact.objects.filter(
            id__in=Edge.objects.filter(Q(subject_id__in=ids) | Q(object_id__in=ids)).values("fact_id")
        )
    )
    return gone + forget_entities(ids)


def report(actor: Actor | None, space: Space | None, what: str, gone: Counter[str]) -> dict[str, int]:
    counts = {name: gone[label] for name, label in COUNTED.items()}
    return counts | {
        "event": Event.objects.create(
            space=space, actor=actor, verb="erase", detail={"name": what, **counts}
        ).pk
    }
