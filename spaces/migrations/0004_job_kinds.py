from django.db import migrations, models

# A job that waits is delivered again when a worker starts, so the queue's own rows can go.
FROM_PATHS = r"""
    UPDATE spaces_job SET kind = regexp_replace(kind, '^.*\.', '');
    UPDATE spaces_event SET verb = 'dry_run' WHERE verb = 'rehearse';
    DELETE FROM django_q_ormq;
    SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED
"""


class Migration(migrations.Migration):
    dependencies = [("spaces", "0003_workspace"), ("django_q", "0018_task_success_index")]

    operations = [
        migrations.RenameField("job", "task", "kind"),
        migrations.AlterField(
            "job",
            "kind",
            models.CharField(
                choices=[
                    ("extract", "Extraction"),
                    ("import_staged", "Import"),
                    ("consolidate", "Consolidation"),
                    ("judge_reviews", "Judging unsure pairs"),
                    ("reembed", "Changing the embedding model"),
                    ("embed_missing", "Embedding what was written while the endpoint was down"),
                    ("build_index", "Building the search index"),
                    ("move_fresh_in", "Adding to the search index"),
                ]
            ),
        ),
        migrations.RunSQL(FROM_PATHS, migrations.RunSQL.noop),
    ]
