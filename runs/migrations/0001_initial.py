import datetime

import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import runs.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("spaces", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Agent",
            fields=[
                (
                    "actor",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="agent",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("memory_enabled", models.BooleanField(default=True, verbose_name="memory enabled")),
                (
                    "briefing_channels",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(
                            choices=[("phone", "Phone"), ("chat", "Chat"), ("web", "Web")]
                        ),
                        blank=True,
                        default=runs.models.default_channels,
                        size=None,
                        verbose_name="channels that get a briefing",
                    ),
                ),
                (
                    "briefing_characters",
                    models.IntegerField(
                        default=2000,
                        validators=[
                            django.core.validators.MinValueValidator(500),
                            django.core.validators.MaxValueValidator(20000),
                        ],
                        verbose_name="briefing size, in characters",
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        default="UTC",
                        max_length=64,
                        validators=[runs.models.validate_zone],
                        verbose_name="time zone",
                    ),
                ),
                (
                    "remember_description",
                    models.TextField(
                        default="Save one lasting fact that the user stated or confirmed and that will help in a later conversation: a preference, a profile detail, an open issue or an agreed follow-up. Not small talk, guesses or live values.",
                        max_length=2000,
                        verbose_name="description of the remember tool",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                (
                    "access",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="attachment",
                        serialize=False,
                        to="spaces.access",
                    ),
                ),
                ("preset", models.CharField(default="")),
                ("auto_remember", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(unique=True)),
                (
                    "agent_ids",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(),
                        help_text="Every agent that has had it, through transfers.",
                        size=None,
                    ),
                ),
                (
                    "scope",
                    models.JSONField(help_text="Labels. A run spans spaces, so erasure finds it by these."),
                ),
                ("draft", models.BooleanField(default=False)),
                ("task", models.CharField(help_text="What extracts it when it ends.")),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "utc_offset",
                    models.DurationField(
                        default=datetime.timedelta(0),
                        help_text="Where it took place, for words such as “tomorrow”.",
                    ),
                ),
                ("messages", models.JSONField(default=list)),
                ("document", models.TextField(default="")),
                ("extracted_at", models.DateTimeField(null=True)),
                ("dropped", models.JSONField(default=list)),
                (
                    "skipped",
                    models.CharField(
                        default="", help_text="Why nothing was extracted, if that was not even tried."
                    ),
                ),
                (
                    "agent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="spaces.job",
                    ),
                ),
            ],
            options={
                "indexes": [
                    django.contrib.postgres.indexes.GinIndex(
                        fields=["scope"], name="run_scope", opclasses=["jsonb_path_ops"]
                    )
                ],
            },
        ),
    ]
