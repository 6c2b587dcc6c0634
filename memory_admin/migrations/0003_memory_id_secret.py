import secrets

from django.apps.registry import Apps
from django.db import migrations, models


def create_secret(apps: Apps, _editor: object) -> None:
    """Now, so that a backup holds it even if it is taken before the first id is given out."""
    apps.get_model("memory_admin", "MemoryIdSecret").objects.create(pk=1)


class Migration(migrations.Migration):
    dependencies = [("memory_admin", "0002_unsampled_text")]

    operations = [
        migrations.CreateModel(
            name="MemoryIdSecret",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.CharField(default=secrets.token_hex)),
            ],
        ),
        migrations.RunPython(create_secret, migrations.RunPython.noop),
    ]
