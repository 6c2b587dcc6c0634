"""A backup is older than the erasures, revocations and opt-outs made since, so a restore makes them again."""

from collections import Counter
from collections.abc import Iterable

from customers.models import Customer
from facts.items.spelling import LEVELS, namespace_of
from facts.models import Fact
from graphs import names
from graphs.models import Entity
from memory_admin.erasure import actions as erasure
from memory_admin.erasure import traces
from runs.models import Run
from spaces import scopes
from spaces.models import Erasure, Key, OptOut, Scope, Space
from spaces.queries.actors import people
from spaces.queries.erasures import Erased
from spaces.values import Labels

Kind = Erasure.Kind


def replay(known: Iterable[Erasure]) -> Counter[str]:
    """`known` is the record from before the restore. Returns how many of each kind were repeated."""
    restored = set(Erasure.objects.values_list("uuid", flat=True))
    since = [each for each in known if each.uuid not in restored]

    def of_kind(kind: Erasure.Kind) -> list[Erasure]:
        return [each for each in since if each.kind == kind]

    repeated = Counter(
        {
            "facts": erase_facts(of_kind(Kind.FACT)),
            "scopes": erase_scopes(of_kind(Kind.SCOPE)),
            "customers": erase_customers(Erased(of_kind(Kind.CUSTOMER))),
            "keys": revoke_keys(Erased(of_kind(Kind.KEY))),
            "people": deactivate_people(Erased(of_kind(Kind.PERSON))),
        }
    )
    for each in since:
        each.pk, each.scopes = None, []
    Erasure.objects.bulk_create(since)
    return +repeated


def erase_facts(erasures: list[Erasure]) -> int:
    count = 0
    for each in erasures:
        # A number may have been given to another fact since, but not with the same moment of creation.
        fact = Fact.objects.filter(pk=each.rows["fact"]).select_related("space").first()
        if fact and any(Erased([each]).of(fact.created_at.isoformat())):
            traces.strike_turns(map(tuple, each.rows["turns"]))
            erasure.report(None, fact.space, "fact", traces.forget_facts(Fact.objects.filter(pk=fact.pk)))
            count += 1
    return count


def erase_scopes(erasures: list[Erasure]) -> int:
    count = 0
    for space in Space.objects.filter(slug__in={each.space for each in erasures}):
        erased = Erased(each for each in erasures if each.space == space.slug)
        held = [
            *space.scopes.values_list("labels", flat=True),
            *Run.objects.values_list("scope", flat=True).distinct(),
        ]
        matches: dict[object, Labels] = {
            scopes.digest(labels): labels
            for each in held
            for labels in scopes.subsets(each)
            if any(erased.of(labels))
        }
        for labels in matches.values():
            erasure.report(None, space, "scope", erasure.destroy_scope(space, labels)[1])
        count += len(matches)
    return count


def erase_customers(erased: Erased) -> int:
    if not erased:
        return 0
    codes = set(Customer.objects.values_list("code", flat=True))
    for model, field in ((Scope, "labels"), (Run, "scope"), (Key, "pinned")):
        codes |= {
            labels.get("customer")
            for labels in model._default_manager.values_list(field, flat=True).iterator()
        }
    namespaces = Scope.objects.filter(labels__has_key=LEVELS[0]).values_list("labels", flat=True)
    codes |= {label for labels in namespaces.iterator() for label in namespace_of(labels)}
    entities = Entity.objects.filter(type="customer").values_list("entity", flat=True)
    codes |= {names.split(entity)[1] for entity in entities.iterator()}
    matches = [code for code in codes if code and any(erased.of({"customer": code}))]
    for code in matches:
        erasure.report(None, None, "customer", erasure.destroy_customer(code)[1])
    return len(matches)


def revoke_keys(revoked: Erased) -> int:
    return sum(
        Key.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=record.created_at)
        for key in Key.objects.all()
        for record in revoked.of(key.digest)
    )


def deactivate_people(deactivated: Erased) -> int:
    ids = [person.pk for person in people() if any(deactivated.of(person.username))]
    return people().filter(pk__in=ids, is_active=True).update(is_active=False)


def keep_opted_out(codes: list[str]) -> Counter[str]:
    lost = set(codes) - set(OptOut.objects.filter(active=True).values_list("code", flat=True))
    for code in lost:
        OptOut.objects.update_or_create(code=code, defaults={"active": True})
    return +Counter({"opt-outs": len(lost)})
