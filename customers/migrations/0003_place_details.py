"""Gives each extracted value to the spaces where it was learnt, and keeps names known where they were known."""

from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q

from spaces.scopes import digest

UNSAMPLED = ";".join(
    f"ALTER TABLE customers_contact ALTER {column} SET STATISTICS 0"
    for column in ("name", "phone", "phone_tail")
)


def own_scope(apps: Apps, code: str, space: int) -> Any:
    labels = {"customer": code}
    scopes = apps.get_model("spaces.Scope").objects
    return scopes.get_or_create(space_id=space, digest=digest(labels), defaults={"labels": labels})[0]


def spaces_knowing(apps: Apps, code: str) -> set[int]:
    scopes = apps.get_model("spaces.Scope").objects.filter(labels__contains={"customer": code}, size__gt=0)
    talks = apps.get_model("runs.Run").objects.filter(conversation__customer=code, draft=False)
    return {*scopes.values_list("space", flat=True), *talks.values_list("spaces", flat=True)} - {None}


def origins(apps: Apps, value: Any) -> Iterator[tuple[int, int | None]]:
    """Each space that the value's call was remembered in, with the write of the same words if it has one."""
    code = value.customer.code
    calls = apps.get_model("runs.Run").objects.filter(conversation__customer=code, ended_at=value.observed_at)
    writes = apps.get_model("facts.Write").objects.filter(
        run__in=calls.values("name"), scope__labels__contains={"customer": code}
    )
    spaces = {*calls.values_list("spaces", flat=True), *writes.values_list("scope__space", flat=True)} - {
        None
    }
    for space in sorted(spaces or spaces_knowing(apps, code)):
        quoted = writes.filter(scope__space=space).exclude(quote="").order_by("id")
        yield (
            space,
            next(
                (each.pk for each in quoted if each.quote in value.quote or value.quote in each.quote), None
            ),
        )


def place_values(apps: Apps, editor: object) -> None:
    extracted = apps.get_model("customers.AttributeValue").objects.filter(is_extracted=True).exclude(quote="")
    changes = apps.get_model("spaces.Change").objects.filter(table="customers.attributevalue")
    for value in extracted.select_related("customer").iterator():
        for space, source in origins(apps, value):
            value.scope, value.source_id = own_scope(apps, value.customer.code, space), source
            value.save()
            changes.filter(row=value.pk).update(scope=value.scope)
            value.pk = None  # Any further space gets a copy.


def place_names(apps: Apps, editor: object) -> None:
    Contact = apps.get_model("customers.Contact")
    for customer in (
        apps.get_model("customers.Customer").objects.filter(~Q(name="") | ~Q(phone="")).iterator()
    ):
        for space in sorted(spaces_knowing(apps, customer.code)):
            Contact.objects.create(
                customer=customer, scope=own_scope(apps, customer.code, space), inherits=True
            )


def place_briefed_values(apps: Apps, editor: object) -> None:
    values = apps.get_model("customers.AttributeValue").objects.exclude(scope=None).order_by("id")
    for talk in (
        apps.get_model("customers.Conversation").objects.filter(briefing__has_key="attributes").iterator()
    ):
        told = talk.briefing.pop("attributes")
        learnt = values.filter(customer__code=talk.customer) if told else values.none()
        spaces = dict(learnt.values_list("attribute__title", "scope__space__slug"))
        talk.briefing["values"] = [
            {"label": label, "value": value, "space": spaces.get(label)} for label, value in told.items()
        ]
        talk.save(update_fields=["briefing"])


class Migration(migrations.Migration):
    dependencies = [("customers", "0002_details_by_space"), ("runs", "0002_spaces_and_transfers")]

    operations = [
        migrations.RunSQL(UNSAMPLED, migrations.RunSQL.noop),
        migrations.RunPython(place_values, migrations.RunPython.noop),
        migrations.RunPython(place_names, migrations.RunPython.noop),
        migrations.RunPython(place_briefed_values, migrations.RunPython.noop),
        # A restore migrates in one transaction, where checks left pending would block a later ALTER TABLE.
        migrations.RunSQL(
            "SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED", migrations.RunSQL.noop
        ),
    ]
