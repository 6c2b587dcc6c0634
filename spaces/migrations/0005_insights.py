from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("spaces", "0004_job_kinds"),
    ]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("extract", "Extraction"),
                    ("import_staged", "Import"),
                    ("consolidate", "Consolidation"),
                    ("judge_reviews", "Judging unsure pairs"),
                    ("reembed", "Changing the embedding model"),
                    ("embed_missing", "Embedding what was written while the endpoint was down"),
                    ("build_index", "Building the search index"),
                    ("move_fresh_in", "Adding to the search index"),
                    ("refresh_insights", "Updating insights"),
                ]
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("detail__results", []), ("verb", "recall")),
                fields=["space", "created_at"],
                name="event_empty_recalls",
            ),
        ),
    ]
