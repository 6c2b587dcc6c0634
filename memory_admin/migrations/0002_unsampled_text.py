"""Postgres keeps sample values of each column for its planner, where erasure cannot reach them.

No plan depends on these columns, so they are left out of the sample.
"""

from django.db import migrations

FREE_TEXT = {
    "customers_attributevalue": ["value", "quote"],
    "customers_conversation": ["briefing"],
    "customers_customer": ["name", "phone", "phone_tail"],
    "facts_fact": ["content", "summary", "metadata", "key"],
    "facts_review": ["opinion"],
    "facts_write": ["content", "summary", "metadata", "key", "quote"],
    "graphs_alias": ["text"],
    "graphs_entity": ["name", "attributes"],
    "memory_admin_stagedrow": ["fields"],
    "runs_run": ["task", "messages", "document", "dropped"],
    "spaces_change": ["label", "before", "after"],
    "spaces_event": ["detail"],
}


def sample(size: int) -> str:
    return ";".join(
        f'ALTER TABLE {table} ALTER "{column}" SET STATISTICS {size}'
        for table, columns in FREE_TEXT.items()
        for column in columns
    )


class Migration(migrations.Migration):
    dependencies = [("memory_admin", "0001_initial"), ("customers", "0001_initial")]

    operations = [migrations.RunSQL(sample(0), sample(-1))]
