import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.core.validators
import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
import pgvector.django.halfvec
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("spaces", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        pgvector.django.VectorExtension(),
        migrations.CreateModel(
            name="PendingUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fact_id", models.BigIntegerField()),
                ("recalled_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Fact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.TextField()),
                ("summary", models.CharField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("fact", "Fact"),
                            ("preference", "Preference"),
                            ("profile", "Profile"),
                            ("entity", "Entity"),
                            ("episodic", "Episodic"),
                            ("event", "Event"),
                            ("procedure", "Procedure"),
                            ("note", "Note"),
                        ]
                    ),
                ),
                ("importance", models.FloatField()),
                ("metadata", models.JSONField()),
                ("key", models.CharField(default="")),
                ("run", models.CharField(default="")),
                ("observed_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField()),
                ("digest", models.UUIDField(help_text="Of the content, to find an identical restatement.")),
                (
                    "status",
                    models.CharField(
                        default="live", help_text="The state, but for expiry, which is decided on reading."
                    ),
                ),
                (
                    "handling",
                    models.CharField(
                        choices=[
                            ("plain", "Plain"),
                            ("personal", "Personal"),
                            ("literal", "Literal"),
                            ("merged", "Merged"),
                        ],
                        default="plain",
                    ),
                ),
                ("times_written", models.IntegerField(default=1)),
                ("times_reused", models.IntegerField(default=0)),
                ("times_useful", models.IntegerField(default=0)),
                (
                    "recurrence",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.db.models.expressions.CombinedExpression(
                            models.F("times_written"), "+", models.F("times_reused")
                        ),
                        output_field=models.IntegerField(),
                    ),
                ),
                ("written_at", models.DateTimeField()),
                ("recalled_at", models.DateTimeField(null=True)),
                ("decayed_at", models.DateTimeField(null=True)),
                (
                    "scope",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="spaces.scope",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="facts",
                        to="spaces.space",
                    ),
                ),
                (
                    "successor",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="predecessors",
                        to="facts.fact",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Preset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.SlugField(allow_unicode=True, max_length=64, verbose_name="name")),
                ("description", models.CharField(blank=True, max_length=200, verbose_name="description")),
                ("newest_first", models.BooleanField(default=False, verbose_name="newest first")),
                ("rerank", models.BooleanField(default=False, verbose_name="rerank with the cross-encoder")),
                (
                    "top_k",
                    models.IntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="top-k",
                    ),
                ),
                (
                    "min_relevance",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="minimum relevance",
                    ),
                ),
                (
                    "meaning_weight",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="meaning",
                    ),
                ),
                (
                    "keywords_weight",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="keywords",
                    ),
                ),
                (
                    "context_weight",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="neighbours",
                    ),
                ),
                (
                    "importance_weight",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="importance",
                    ),
                ),
                (
                    "recency_weight",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="recency",
                    ),
                ),
                (
                    "usage_weight",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="access history",
                    ),
                ),
                ("deleted", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("deleted", False)), fields=("name",), name="one_preset"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Write",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.TextField()),
                ("summary", models.CharField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("fact", "Fact"),
                            ("preference", "Preference"),
                            ("profile", "Profile"),
                            ("entity", "Entity"),
                            ("episodic", "Episodic"),
                            ("event", "Event"),
                            ("procedure", "Procedure"),
                            ("note", "Note"),
                        ]
                    ),
                ),
                ("importance", models.FloatField()),
                ("metadata", models.JSONField()),
                ("key", models.CharField(default="")),
                ("run", models.CharField(default="")),
                ("observed_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("created", "Created"),
                            ("folded", "Folded"),
                            ("superseded", "Settled a conflict"),
                            ("suppressed", "Suppressed"),
                            ("replaced", "Replaced"),
                            ("merged", "Consolidated"),
                            ("seen", "Seen before"),
                        ]
                    ),
                ),
                ("quote", models.TextField(default="")),
                (
                    "fingerprint",
                    models.UUIDField(help_text="Set where a second delivery must change nothing.", null=True),
                ),
                ("cosine", models.FloatField(help_text="With the fact that it was folded into.", null=True)),
                ("undone", models.BooleanField(default=False)),
                (
                    "actor",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "fact",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="writes", to="facts.fact"
                    ),
                ),
                (
                    "scope",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="spaces.scope",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model", models.CharField()),
                ("position", models.IntegerField()),
                (
                    "place",
                    models.BigIntegerField(
                        help_text="Consecutive for facts written one after another in a run or batch."
                    ),
                ),
                (
                    "terms",
                    django.contrib.postgres.fields.ArrayField(base_field=models.IntegerField(), size=None),
                ),
                ("vector", pgvector.django.halfvec.HalfVectorField(null=True)),
                (
                    "fresh",
                    models.BooleanField(
                        db_default=False, help_text="Waiting to enter its space's HNSW index."
                    ),
                ),
                (
                    "fact",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="passages",
                        to="facts.fact",
                    ),
                ),
                (
                    "scope",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="spaces.scope",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="passages",
                        to="spaces.space",
                    ),
                ),
                (
                    "wording",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="passages",
                        to="facts.write",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="fact",
            name="wording",
            field=models.ForeignKey(
                help_text="The write that gave the current content.",
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="facts.write",
            ),
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("duplicate", "Possible duplicate"),
                            ("conflict", "Conflict"),
                            ("restated", "Excluded, but stated again"),
                            ("look_alike", "Look-alike entities"),
                            ("ambiguous", "Ambiguous mention"),
                        ]
                    ),
                ),
                (
                    "entities",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(),
                        default=list,
                        help_text="In place of facts: two entities, then any mention of them.",
                        size=None,
                    ),
                ),
                ("cosine", models.FloatField(null=True)),
                (
                    "unsure",
                    models.BooleanField(
                        default=False, help_text="A language model, if there is one, is yet to judge it."
                    ),
                ),
                ("opinion", models.CharField(default="", help_text="What the language model made of it.")),
                ("status", models.CharField(default="open", help_text="Open, or the decision.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "first",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="facts.fact",
                    ),
                ),
                (
                    "scope",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="spaces.scope"
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="facts.fact",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="reviews",
                        to="spaces.space",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "open")), fields=["space", "id"], name="review_queue"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="write",
            index=models.Index(fields=["scope", "fingerprint"], name="write_seen_before"),
        ),
        migrations.AddIndex(
            model_name="write",
            index=models.Index(
                condition=models.Q(("run", ""), _negated=True), fields=["run"], name="write_by_run"
            ),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=models.Index(fields=["scope", "id"], name="passage_by_scope"),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=models.Index(fields=["space", "id"], name="passage_by_space"),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=models.Index(fields=["place"], name="passage_by_place"),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=models.Index(
                condition=models.Q(("vector", None)), fields=["space"], name="passage_without_vector"
            ),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=models.Index(condition=models.Q(("fresh", True)), fields=["space"], name="passage_fresh"),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=django.contrib.postgres.indexes.GinIndex(fields=["terms"], name="passage_terms"),
        ),
        migrations.AddConstraint(
            model_name="passage",
            constraint=models.UniqueConstraint(fields=("wording", "model", "position"), name="one_passage"),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(fields=["scope", "digest"], name="fact_by_content"),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(
                condition=models.Q(("key", ""), _negated=True), fields=["scope", "key"], name="fact_by_key"
            ),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(fields=["space", "status", "id"], name="fact_in_order"),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(fields=["space", "status", "recurrence", "id"], name="fact_most_recurring"),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(
                condition=models.Q(("successor__isnull", False)),
                fields=["successor"],
                name="fact_by_successor",
            ),
        ),
    ]
