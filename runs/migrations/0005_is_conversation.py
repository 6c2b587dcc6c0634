from django.db import migrations, models

FROM_PATHS = """
    UPDATE runs_run SET is_conversation = true WHERE task = 'customers.tasks.extract';
    SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED
"""


class Migration(migrations.Migration):
    dependencies = [("runs", "0004_held_facts_and_consent"), ("customers", "0003_place_details")]

    operations = [
        migrations.AddField("run", "is_conversation", models.BooleanField(default=False)),
        migrations.RunSQL(FROM_PATHS, migrations.RunSQL.noop),
        migrations.RemoveField("run", "task"),
    ]
