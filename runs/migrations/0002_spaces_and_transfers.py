from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

# A run that wrote something belongs to the spaces that it wrote to, wherever its agent remembers today.
PLACE_RUNS = """
    INSERT INTO runs_run_spaces (run_id, space_id)
    SELECT run.id, access.space_id FROM runs_run run
    JOIN spaces_access access ON access.actor_id = run.agent_id
    JOIN runs_attachment ON access_id = access.id AND auto_remember
    WHERE run.skipped <> 'no_auto_remember' AND (run.extracted_at IS NULL OR NOT EXISTS (
        SELECT FROM facts_write WHERE facts_write.run = run.name AND facts_write.run <> '' AND quote <> ''
    ))
"""


def allow_past_transfers(apps: Apps, editor: object) -> None:
    """A run lists its agents in no order. Each that handed it on may go on transferring to the others."""
    Agent, Run, Event = (apps.get_model(name) for name in ("runs.Agent", "runs.Run", "spaces.Event"))
    pairs = set()
    for run in Run.objects.filter(agent_ids__len__gt=1).only("name", "agent_id", "agent_ids").iterator():
        first = Event.objects.filter(run=run.name, verb="brief").values_list("actor_id", flat=True).first()
        senders = {*run.agent_ids} - {run.agent_id} | {first} & {*run.agent_ids}
        pairs |= {(sender, target) for sender in senders for target in run.agent_ids if sender != target}
    for sender, target in pairs:
        Agent.objects.get_or_create(actor_id=sender)[0].transfers_to.add(target)


class Migration(migrations.Migration):
    dependencies = [
        ("facts", "0002_scope_changed_at"),
        ("runs", "0001_initial"),
        ("spaces", "0002_erasures_and_key_spaces"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="agent",
            name="transfers_to",
            field=models.ManyToManyField(
                blank=True,
                help_text="Agents of other spaces that its keys may transfer to.",
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="spaces",
            field=models.ManyToManyField(
                help_text="Where it is extracted to.", related_name="runs", to="spaces.space"
            ),
        ),
        migrations.RunSQL(PLACE_RUNS, migrations.RunSQL.noop),
        migrations.RunPython(allow_past_transfers, migrations.RunPython.noop),
        migrations.RunSQL(
            "SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED", migrations.RunSQL.noop
        ),
    ]
