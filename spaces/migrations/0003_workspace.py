from django.db import migrations, models

import spaces.models.workspace


class Migration(migrations.Migration):
    dependencies = [
        ("spaces", "0002_erasures_and_key_spaces"),
    ]

    operations = [
        migrations.CreateModel(
            name="Workspace",
            fields=[
                ("id", models.BigIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                (
                    "time_zone",
                    models.CharField(
                        blank=True,
                        max_length=64,
                        validators=[spaces.models.workspace.validate_zone],
                        verbose_name="time zone",
                    ),
                ),
                (
                    "phone_region",
                    models.CharField(
                        blank=True,
                        max_length=2,
                        validators=[spaces.models.workspace.validate_region],
                        verbose_name="phone region",
                    ),
                ),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_workspace")],
            },
        ),
    ]
