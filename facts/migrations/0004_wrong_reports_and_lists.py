from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("facts", "0003_held_facts_and_consent"),
        ("spaces", "0005_insights"),
    ]

    operations = [
        migrations.AddField(
            model_name="fact",
            name="screened",
            field=models.BigIntegerField(help_text="The wording last read for sensitive content.", null=True),
        ),
        migrations.AddField(
            model_name="fact",
            name="times_wrong",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(
                condition=models.Q(("times_reused", 0)),
                fields=["space", "recurrence", "id"],
                name="fact_never_used",
            ),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(
                condition=models.Q(("times_reused__gt", 0)),
                fields=["space", "times_reused", "id"],
                name="fact_most_used",
            ),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(
                condition=models.Q(("times_wrong__gt", 0)), fields=["space", "id"], name="fact_reported"
            ),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(
                condition=models.Q(("sensitive", True)), fields=["space", "id"], name="fact_sensitive"
            ),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(
                condition=models.Q(
                    ("screened", None),
                    ("screened__lt", models.F("wording")),
                    ("screened__gt", models.F("wording")),
                    _connector="OR",
                ),
                fields=["space", "id"],
                name="fact_unscreened",
            ),
        ),
    ]
