"""Web processes trust their lists of a scope's live facts until `changed_at` moves.

A trigger moves it, so that no way of changing a fact can forget to. Writers already hold the scope's lock.
"""

from django.db import migrations

CREATE = """
    CREATE FUNCTION facts_touch_scope() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        UPDATE spaces_scope SET changed_at = statement_timestamp()
        WHERE id = coalesce(NEW.scope_id, OLD.scope_id) AND changed_at <> statement_timestamp();
        RETURN NULL;
    END $$;
    CREATE TRIGGER touch_scope AFTER INSERT OR DELETE OR UPDATE OF status, wording_id, expires_at ON facts_fact
    FOR EACH ROW EXECUTE FUNCTION facts_touch_scope();
"""


class Migration(migrations.Migration):
    dependencies = [("facts", "0001_initial")]

    operations = [migrations.RunSQL([CREATE], "DROP FUNCTION facts_touch_scope CASCADE")]
