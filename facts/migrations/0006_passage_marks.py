from typing import Any

from django.db import migrations, models

from facts.search.marks import marks

AT_ONCE = 2_000
APPEND = "UPDATE facts_passage SET terms = terms || %s::int[] WHERE wording_id = %s AND position = 0"
# A long text's first passage is about this long.
WORDINGS = "SELECT id, left(content, 1000) FROM facts_write WHERE id > %s ORDER BY id LIMIT %s"


def add_marks(_apps: Any, editor: Any) -> None:
    last = 0
    with editor.connection.cursor() as cursor:
        while cursor.execute(WORDINGS, [last, AT_ONCE]) and (rows := cursor.fetchall()):
            last = rows[-1][0]
            cursor.executemany(APPEND, [(found, pk) for pk, text in rows if (found := marks(text))])


class Migration(migrations.Migration):
    dependencies = [("facts", "0005_matters_and_dates")]

    operations = [
        migrations.AlterField(
            "preset",
            "rerank",
            models.BooleanField(default=False, verbose_name="reread the best word by word"),
        ),
        migrations.RunPython(add_marks, migrations.RunPython.noop),
    ]
