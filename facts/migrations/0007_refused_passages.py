from django.db import migrations, models

# An endpoint's stray answer of another size could be stored. Without its vector, a passage is embedded again.
DROP_STRAYS = """
    WITH usual AS (
        SELECT space_id, model, mode() WITHIN GROUP (ORDER BY vector_dims(vector)) AS size
        FROM facts_passage WHERE starts_with(model, 'openai:') GROUP BY 1, 2
    )
    UPDATE facts_passage p SET vector = NULL FROM usual
    WHERE (p.space_id, p.model) = (usual.space_id, usual.model) AND vector_dims(vector) <> size
"""


class Migration(migrations.Migration):
    dependencies = [("facts", "0006_passage_marks")]

    operations = [
        migrations.AddField(
            "passage",
            "refused_at",
            models.DateTimeField(
                null=True, help_text="When the endpoint last refused this text, and no other."
            ),
        ),
        migrations.RunSQL(DROP_STRAYS, migrations.RunSQL.noop),
    ]
