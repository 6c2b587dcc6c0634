import secrets
import uuid

import django.contrib.postgres.fields
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models

from spaces.models.erasures import keyed_hash


def record_revocations(apps: Apps, editor: object) -> None:
    Erasure, secret = apps.get_model("spaces", "Erasure"), secrets.token_hex(16)
    for key in apps.get_model("spaces", "Key").objects.exclude(revoked_at=None).order_by("revoked_at"):
        digest = keyed_hash(secret, key.digest)
        Erasure.objects.create(kind="key", secret=secret, digest=digest, created_at=key.revoked_at)
    for person in apps.get_model("spaces", "Actor").objects.filter(is_active=False).exclude(username=None):
        Erasure.objects.create(kind="person", secret=secret, digest=keyed_hash(secret, person.username))


class Migration(migrations.Migration):
    dependencies = [
        ("spaces", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Erasure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "uuid",
                    models.UUIDField(default=uuid.uuid4, help_text="The same in every backup.", unique=True),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("customer", "A customer was erased"),
                            ("scope", "A scope was erased"),
                            ("fact", "A fact was erased"),
                            ("space", "A space was deleted"),
                            ("key", "A key was revoked"),
                            ("person", "A person was deactivated"),
                        ]
                    ),
                ),
                (
                    "space",
                    models.CharField(default="", help_text="A slug, since the record outlives the space."),
                ),
                (
                    "secret",
                    models.CharField(
                        help_text="The hash's key. It is kept here so that a backup carries it."
                    ),
                ),
                ("digest", models.CharField(db_index=True)),
                ("reference", models.CharField(default="", help_text="The caller's number for the request.")),
                (
                    "rows",
                    models.JSONField(default=dict, help_text="For a fact: its number, and the turns struck."),
                ),
                (
                    "scopes",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(),
                        default=list,
                        help_text="What caches must drop.",
                        size=None,
                    ),
                ),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="key",
            name="spaces",
            field=models.ManyToManyField(
                help_text="What this key reaches beyond its agent's spaces.",
                related_name="keys",
                to="spaces.space",
            ),
        ),
        migrations.RunPython(record_revocations, migrations.RunPython.noop),
    ]
