import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0003_agent_follows_workspace_zone"),
    ]

    operations = [
        migrations.AddField(
            model_name="agent",
            name="never_remember",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=300),
                blank=True,
                default=list,
                size=100,
                verbose_name="never remember",
            ),
        ),
        migrations.AddField(
            model_name="attachment",
            name="approve_first",
            field=models.BooleanField(default=False),
        ),
    ]
