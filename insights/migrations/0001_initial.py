import django.contrib.postgres.fields
import django.db.models.deletion
import pgvector.django.halfvec
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("spaces", "0005_insights"),
    ]

    operations = [
        migrations.CreateModel(
            name="Digest",
            fields=[
                (
                    "space",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="digest",
                        serialize=False,
                        to="spaces.space",
                    ),
                ),
                ("started_at", models.DateTimeField(help_text="When its job last began.", null=True)),
                ("tallied_until", models.DateTimeField(null=True)),
                ("counts", models.JSONField(default=dict)),
                ("counted_at", models.DateTimeField(null=True)),
                ("themed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Theme",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model", models.CharField(help_text="The embedding model that the centre belongs to.")),
                ("centre", pgvector.django.halfvec.HalfVectorField()),
                ("min_cosine", models.FloatField()),
                (
                    "wordings",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(),
                        help_text="Its part of the sample, most typical first.",
                        size=None,
                    ),
                ),
                ("scale", models.FloatField(help_text="How many facts each one in the sample stands for.")),
                (
                    "space",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="themes", to="spaces.space"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.DateTimeField()),
                ("events", models.IntegerField(default=0)),
                ("writes", models.IntegerField(default=0)),
                ("created", models.IntegerField(default=0)),
                ("folded", models.IntegerField(default=0)),
                ("superseded", models.IntegerField(default=0)),
                ("suppressed", models.IntegerField(default=0)),
                ("recalls", models.IntegerField(default=0)),
                ("empty_recalls", models.IntegerField(default=0)),
                ("useful", models.IntegerField(default=0)),
                ("wrong", models.IntegerField(default=0)),
                ("decided", models.IntegerField(default=0)),
                ("calls", models.IntegerField(default=0)),
                ("briefed", models.IntegerField(default=0)),
                (
                    "space",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="spaces.space",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("space", "start"), name="one_tally")],
            },
        ),
    ]
