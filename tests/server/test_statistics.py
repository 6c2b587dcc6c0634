from django.db import connection

from memory_admin.server.statistics import analyse_doubled


def test_a_table_is_analysed_each_time_that_it_doubles(db):
    def rows_known_after_adding(count):
        cursor.execute("INSERT INTO growing SELECT generate_series(1, %s)", [count])
        analyse_doubled()
        cursor.execute("SELECT reltuples FROM pg_class WHERE relname = 'growing'")
        return cursor.fetchone()[0]

    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE growing (number int)")
        assert [rows_known_after_adding(count) for count in (5_000, 1_000, 6_000)] == [5_000, 5_000, 12_000]
