import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("facts", "0001_initial"),
        ("spaces", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Entity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entity", models.CharField(help_text="`type:key`, as first written.")),
                ("handle", models.CharField(db_collation="C", help_text="The id, folded.")),
                ("type", models.CharField()),
                (
                    "key",
                    models.CharField(
                        db_collation="C", help_text="The key, folded, to find it without its type."
                    ),
                ),
                ("name", models.CharField()),
                ("skeleton", models.CharField(db_collation="C")),
                ("attributes", models.JSONField(default=dict)),
                (
                    "declared",
                    models.BooleanField(
                        default=False, help_text="Written for its own sake, and not only mentioned."
                    ),
                ),
                ("excluded", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "node",
                    models.CharField(
                        db_collation="C", help_text="The handle at the end of the chain of merges."
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="members",
                        to="graphs.entity",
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
                        related_name="entities",
                        to="spaces.space",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Edge",
            fields=[
                (
                    "fact",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="edge",
                        serialize=False,
                        to="facts.fact",
                    ),
                ),
                ("relationship", models.CharField()),
                (
                    "scope",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="spaces.scope"
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="spaces.space",
                    ),
                ),
                (
                    "object",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="incoming",
                        to="graphs.entity",
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="outgoing",
                        to="graphs.entity",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField()),
                ("key", models.CharField(db_collation="C", help_text="The text, folded.")),
                ("undone", models.BooleanField(default=False)),
                (
                    "scope",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="spaces.scope"
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="spaces.space",
                    ),
                ),
                (
                    "entity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="aliases",
                        to="graphs.entity",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(fields=["space", "node"], name="entity_by_node"),
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(fields=["space", "key"], name="entity_by_key"),
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(fields=["space", "id"], name="entity_in_order"),
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(fields=["scope", "type", "skeleton"], name="entity_look_alikes"),
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(
                condition=models.Q(("merged_into__isnull", False)),
                fields=["merged_into"],
                name="entity_members",
            ),
        ),
        migrations.AddConstraint(
            model_name="entity",
            constraint=models.UniqueConstraint(fields=("scope", "handle"), name="one_entity_per_scope"),
        ),
        migrations.AddIndex(
            model_name="edge",
            index=models.Index(fields=["subject", "relationship"], name="edge_out"),
        ),
        migrations.AddIndex(
            model_name="edge",
            index=models.Index(fields=["object", "relationship"], name="edge_in"),
        ),
        migrations.AddIndex(
            model_name="edge",
            index=models.Index(fields=["space", "fact"], name="edge_in_order"),
        ),
        migrations.AddIndex(
            model_name="alias",
            index=models.Index(fields=["space", "key"], name="alias_by_key"),
        ),
    ]
