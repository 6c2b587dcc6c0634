"""The only thing that destroys. A log entry with counts and a record remain, and no undo brings anything back.

Each erasure first seizes what it will destroy, so only those who want the same rows wait for it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from customers.models import AttributeValue, Contact, Customer
from customers.queries.customers import known_in, talked_in
from facts.actions.siblings import follow_merges
from facts.indexing import hold_model
from facts.models import Fact, Review
from facts.queries.items import items_naming, namespaces_of_customer
from facts.search.cache import drop_erased
from graphs import names
from graphs.models import Edge, Entity
from memory_admin.erasure import traces
from memory_admin.erasure.traces import changes_to, deleted
from memory_admin.erasure.turns import Place, checked, echoes
from memory_admin.files.importing.staging import unstage_entity
from runs.actions.extracting import ERASED
from runs.models import Run
from runs.queries.runs import AnyOf, belongs_to
from spaces import merged
from spaces.access import ADMINS, Grant, require
from spaces.actions.erasures import record_erasure
from spaces.actions.keys import slug_for
from spaces.actions.merges import forget_id
from spaces.errors import Invalid
from spaces.journal import note
from spaces.locks import erasing, seize
from spaces.models import Actor, Erasure, Event, Job, Key, OptOut, Scope, Space
from spaces.scopes import is_shared, owner_of
from spaces.values import Labels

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


@erasing
def erase_customer(actor: Actor, code: str, reference: str = "") -> dict[str, int]:
    require(actor, ADMINS)
    spaces, gone = set[Space](), Counter[str]()
    for each in (ids := merged.ids_of(code)):
        scopes, destroyed = destroy_customer(each)
        record(Erasure.Kind.CUSTOMER, {"customer": each}, without_ids(reference, ids), scopes)
        spaces, gone = spaces | {scope.space for scope in scopes}, gone + destroyed
    counts = report(actor, spaces.pop() if len(spaces) == 1 else None, "customer", gone)
    return counts | {"items_left": sum(items_naming(each).count() for each in ids)}


def destroy_customer(code: str) -> tuple[list[Scope], Counter[str]]:
    """Everywhere, whether or not they ever had a conversation."""
    labels = {"customer": code}
    runs = Run.objects.filter(scope__contains=labels)
    scopes = Scope.objects.filter(labels__contains=labels) | namespaces_of_customer(code)
    customer = Customer.objects.filter(code=code)
    # Whoever adds a scope or a conversation keeps the customer's row, so after this neither can be added.
    for rows in (runs, scopes, customer):
        seize(rows)
    theirs = list(scopes.select_related("space"))
    traces.forget_shared_briefings(code)
    separate(code)
    gone = erase_customers(customer) + erase_runs(runs) + erase_scopes(scopes) + erase_keys(labels)
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED")
    # Last, after the slow checks above, because this locks scopes that others use.
    shared, also = erase_entity(f"customer:{code}")
    return theirs + shared, gone + also


def separate(code: str) -> None:
    if ids := forget_id(code):
        follow_merges(None, ids, compares=False)


@erasing
def erase_scope(grant: Grant, labels: Labels, reference: str = "") -> dict[str, int]:
    grant.require(ADMINS)
    if not labels:
        raise Invalid(_("scope: name the scope to erase. To erase everything, delete the space."))
    scopes, gone = destroy_scope(grant.space, labels)
    for each in (siblings := merged.with_siblings(labels)):
        hidden = without_ids(reference, [value for sibling in siblings for value in sibling.values()])
        record(Erasure.Kind.SCOPE, each, hidden, scopes, space=grant.space.slug)
    return report(grant.actor, grant.space, "scope", gone)


def destroy_scope(space: Space, labels: Labels) -> tuple[list[Scope], Counter[str]]:
    """Every scope of the space that contains the labels, and such runs that belong to the space."""
    here = belongs_to(Space.objects.filter(pk=space.pk)) | homeless(space)
    gone = erase_runs(Run.objects.filter(here, merged.contains("scope", labels)))
    scopes = list(space.scopes.filter(pk__in=seize(space.scopes.filter(merged.contains("labels", labels)))))
    rows = Scope.objects.filter(pk__in=[scope.pk for scope in scopes])
    gone += traces.forget_values_from(Fact.objects.filter(scope__in=rows))
    for value in AttributeValue.objects.filter(scope__in=rows):
        gone += traces.forget_value(value)
    traces.forget_briefed(Fact.objects.filter(scope__in=rows))
    return scopes, gone + erase_scopes(rows)


@erasing
def erase_fact(grant: Grant, fact: Fact, turns: Sequence[Place] = (), reference: str = "") -> dict[str, int]:
    """`turns` are other turns of the same person's runs that say it too."""
    grant.require(ADMINS)
    struck = traces.strike_turns(checked(fact, turns))
    gone = traces.forget_facts(Fact.objects.filter(pk=fact.pk))
    record_fact(grant, fact, struck, reference)
    return report(grant.actor, grant.space, "fact", gone) | {"turns": len(struck)}


@erasing
def erase_requested(grant: Grant, review: Review, reference: str = "") -> dict[str, int]:
    grant.require(ADMINS)
    owner = owner_of(review.scope.labels)
    if review.detail["everything"] and "customer" in owner and grant.actor:
        return erase_customer(grant.actor, owner["customer"], reference)
    if review.detail["everything"]:
        if grant.space.scopes.filter(merged.contains("labels", owner), labels__has_key="customer").exists():
            raise Invalid(
                _(
                    "This request names no customer, and its scope holds customers’ memory. Erase whoever asked from their own page."
                )
            )
        return erase_scope(grant, owner, reference)
    asked = Run.objects.filter(name=review.detail.get("run", "")).values_list("pk", flat=True)
    facts = grant.space.facts.filter(id__in=review.detail["facts"])
    repeated = [place for fact in facts for place in checked(fact, echoes(grant, fact))]
    struck = traces.strike_turns([*((pk, review.detail["turn"]) for pk in asked), *repeated])
    for fact in facts:
        record_fact(grant, fact, struck, reference)
    gone = traces.forget_facts(facts)
    for summary in grant.space.facts.filter(id__in=review.detail["summaries"]):
        record_fact(grant, summary, struck, reference)
        traces.rewrite_summary(summary, lambda item: False)
    traces.forget_rows(Review.objects.filter(pk=review.pk))
    return report(grant.actor, grant.space, "fact", gone)


@erasing
def delete_space(grant: Grant, confirmation: str, reference: str = "") -> Event:
    """Erase a space, what it gave to briefings, and the runs and customers that belong to it alone."""
    grant.require(ADMINS)
    space = grant.space
    if confirmation != space.slug:
        raise Invalid(_("To delete this space for good, confirm with its slug, “%s”.") % space.slug)
    hold_model(space, exclusive=True)
    seize(space.scopes.all())
    this, others = Space.objects.filter(pk=space.pk), Space.objects.exclude(pk=space.pk)
    runs = Run.objects.filter(belongs_to(this) | homeless(space)).exclude(belongs_to(others))
    has_details = Exists(Contact.objects.filter(customer=OuterRef("pk"), scope__space=space))
    met = seize(Customer.objects.filter(known_in(this) | talked_in(runs) | has_details))
    erase_runs(runs)
    traces.forget_space(space)
    record(Erasure.Kind.SPACE, space.created_at.isoformat(), reference, space.scopes.all(), space=space.slug)
    space.events.filter(verb="erase").update(space=None)
    Space.objects.filter(pk=space.pk).delete()
    elsewhere = known_in(others) | talked_in(Run.objects.all())
    alone = Customer.objects.filter(pk__in=met).exclude(elsewhere)
    # Reading another space for them left their id in its log.
    for code in alone.values_list("code", flat=True):
        separate(code)
        erase_scopes(Scope.objects.filter(labels__contains={"customer": code}))
    erase_customers(alone)
    return note(grant.actor, "delete_space", slug=space.slug)


def homeless(space: Space) -> Q:
    """Runs of the space's agents that remember nowhere."""
    agents = list(space.accesses.values_list("actor_id", flat=True))
    return Q(agent__in=agents) & ~belongs_to(Space.objects.all())


def erase_customers(customers: QuerySet[Customer]) -> Counter[str]:
    details = (model.objects.filter(customer__in=customers) for model in (AttributeValue, Contact))
    opt_outs = OptOut.objects.filter(code__in=customers.values("code"))
    events = {
        pk
        for rows in (customers, opt_outs, *details)
        for pk in changes_to(rows).values_list("event", flat=True)
    }
    return deleted(Event.objects.filter(id__in=events)) + deleted(opt_outs) + deleted(customers)


def erase_runs(runs: QuerySet[Run]) -> Counter[str]:
    """Waits for an extraction that is storing. One that is still reading then finds its run gone."""
    runs = Run.objects.filter(pk__in=seize(runs))
    Job.objects.filter(id__in=runs.values("job"), status=Job.Status.QUEUED).update(status=Job.Status.DONE)
    # A run may also have read with a wider scope than its own, and in other spaces.
    own = Exists(runs.filter(AnyOf(OuterRef("actor_id"), "agent_ids"), name=OuterRef("run")))
    reads = Event.objects.filter(own, is_read=True, run__in=runs.values("name")).exclude(run="")
    return deleted(reads) + deleted(runs.only("pk"))


def erase_scopes(scopes: QuerySet[Scope]) -> Counter[str]:
    ids = seize(scopes)
    # A run that was never started is known by its events, and may also have read with no one's scope.
    runs = set(Event.objects.filter(scope_id__in=ids).exclude(run="").values_list("run", flat=True))
    shared = (
        Event.objects.filter(is_read=True, run__in=runs).exclude(run="").values_list("id", "scope__labels")
    )
    gone = deleted(Event.objects.filter(id__in=[pk for pk, labels in shared if is_shared(labels)]))
    return gone + deleted(Scope.objects.filter(id__in=ids))


def erase_keys(labels: Labels) -> Counter[str]:
    """A key that is pinned to someone is often named after them, and so is an agent that it brought about."""
    keys = list(Key.objects.filter(pinned__contains=labels).select_related("actor"))
    logged = Event.objects.filter(space=None, verb__in=["create_key", "revoke_key"])
    gone = deleted(logged.filter(detail__prefix__in=[key.prefix for key in keys]))
    gone += deleted(Key.objects.filter(id__in=[key.pk for key in keys]))
    for key in keys:
        unused = Actor.objects.filter(pk=key.actor_id, keys=None, agent=None, runs=None)
        in_scopes = Scope.objects.filter(labels__contains={"agent": key.actor.name})
        if key.actor.name.startswith(slug_for(key.name)) and unused.exists() and not in_scopes.exists():
            gone += deleted(Event.objects.filter(verb__in=["allow", "disallow"], detail__name=key.actor.name))
            unused.update(name=f"erased-{key.actor_id}")
    return gone


def erase_entity(entity: str) -> tuple[list[Scope], Counter[str]]:
    """The customer as a shared graph knows them, with what was merged into them and their triples."""
    unstage_entity(entity)
    # Entity ids ignore letter case and spacing, but customers' ids do not: `Kim` is not `kim`.
    handle = names.fold(entity)
    spelled = Entity.objects.filter(space__in=Space.objects.all(), key=names.split(handle)[1], entity=entity)
    members = Entity.objects.filter(space__in=spelled.values("space"), node=handle).exclude(merged_into=None)
    if not (ids := seize((spelled | members).exclude(scope__labels__has_key="customer"))):
        return [], Counter()
    edges = Edge.objects.filter(Q(subject_id__in=ids) | Q(object_id__in=ids))
    scopes = list(Scope.objects.filter(id__in=edges.values("scope")).select_related("space"))
    gone = traces.forget_facts(Fact.objects.filter(id__in=edges.values("fact_id")))
    return scopes, gone + traces.forget_entities(ids)


def record(
    kind: Erasure.Kind, subject: Labels | str, reference: str, scopes: Iterable[Scope], **fields: Any
) -> None:
    record_erasure(kind, subject, reference, scopes=[scope.pk for scope in scopes], **fields)
    transaction.on_commit(drop_erased)


def record_fact(grant: Grant, fact: Fact, turns: list[tuple[int, int]], reference: str) -> None:
    subject, rows = fact.created_at.isoformat(), {"fact": fact.pk, "turns": turns}
    record(Erasure.Kind.FACT, subject, reference, [fact.scope], space=grant.space.slug, rows=rows)


def without_ids(reference: str, ids: Iterable[str]) -> str:
    """A reference that quotes an erased id would keep it readable."""
    for value in ids:
        reference = re.sub(rf"(?<![\w-]){re.escape(value)}(?![\w-])", ERASED, reference)
    return reference


def report(actor: Actor | None, space: Space | None, what: str, gone: Counter[str]) -> dict[str, int]:
    counts = {name: gone[label] for name, label in COUNTED.items()}
    event = Event.objects.create(space=space, actor=actor, verb="erase", detail={"name": what, **counts})
    return counts | {"event": event.pk}
