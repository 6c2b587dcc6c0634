from django.db import connection

CLONE = """
    WITH ids AS (
        SELECT nextval('facts_fact_id_seq') AS fact, nextval('facts_write_id_seq') AS write FROM generate_series(1, %(n)s)
    ), facts AS (
        INSERT INTO facts_fact ({fact}, id, wording_id) SELECT {fact}, fact, write FROM facts_fact, ids WHERE id = %(id)s
    ), writes AS (
        INSERT INTO facts_write ({write}, id, fact_id) SELECT {write}, write, fact FROM facts_write, ids WHERE fact_id = %(id)s
    ), size AS (
        UPDATE spaces_scope SET size = size + %(n)s WHERE id = (SELECT scope_id FROM facts_fact WHERE id = %(id)s)
    )
    INSERT INTO facts_passage ({passage}, fact_id, wording_id)
    SELECT {passage}, fact, write FROM facts_passage, ids WHERE fact_id = %(id)s
"""


def clone(fact, times):
    """Copies of a fact, made in SQL because embedding them would take a minute."""
    with connection.cursor() as cursor:
        columns = {
            name: ", ".join(
                column.name
                for column in connection.introspection.get_table_description(cursor, f"facts_{name}")
                if column.name not in ("id", "fact_id", "wording_id", "recurrence")
            )
            for name in ("fact", "write", "passage")
        }
        cursor.execute(CLONE.format(**columns), {"id": fact["id"], "n": times})
        cursor.execute("ANALYZE")
