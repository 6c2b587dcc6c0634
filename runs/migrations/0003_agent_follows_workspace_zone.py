from django.db import migrations, models

import spaces.models.workspace


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0002_spaces_and_transfers"),
    ]

    operations = [
        migrations.AlterField(
            model_name="agent",
            name="time_zone",
            field=models.CharField(
                blank=True,
                max_length=64,
                validators=[spaces.models.workspace.validate_zone],
                verbose_name="time zone",
            ),
        ),
        migrations.RunSQL(
            "UPDATE runs_agent SET time_zone = '' WHERE time_zone = 'UTC'",
            "UPDATE runs_agent SET time_zone = 'UTC' WHERE time_zone = ''",
        ),
    ]
