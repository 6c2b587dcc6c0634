from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("facts", "0002_scope_changed_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="fact",
            name="sensitive",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Health, religion and the like."
            ),
        ),
        migrations.AddField(
            model_name="review",
            name="detail",
            field=models.JSONField(db_default={}, default=dict, help_text="Of a request to be forgotten."),
        ),
        migrations.AlterField(
            model_name="fact",
            name="handling",
            field=models.CharField(
                choices=[
                    ("plain", "Plain"),
                    ("personal", "Personal"),
                    ("literal", "Literal"),
                    ("merged", "Merged"),
                    ("summary", "Summary"),
                ],
                default="plain",
            ),
        ),
        migrations.AlterField(
            model_name="review",
            name="reason",
            field=models.CharField(
                choices=[
                    ("duplicate", "Possible duplicate"),
                    ("conflict", "Conflict"),
                    ("restated", "Excluded, but stated again"),
                    ("held", "Waiting for approval"),
                    ("forget", "Asked to be forgotten"),
                    ("look_alike", "Look-alike entities"),
                    ("ambiguous", "Ambiguous mention"),
                ]
            ),
        ),
    ]
