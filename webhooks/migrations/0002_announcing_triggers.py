"""Triggers tell the feed of each change, so that no way of writing can forget to, and a rollback takes it back."""

from django.db import migrations

CREATE = """
    CREATE FUNCTION webhooks_note_event() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        INSERT INTO webhooks_pending (verb, space, event, created_at)
        VALUES (NEW.verb, NEW.space_id, NEW.id, clock_timestamp());
        RETURN NULL;
    END $$;
    -- The journal saves an event whole, verb and all, each time that it grows. Marking one as undone does not.
    CREATE TRIGGER note_event AFTER INSERT OR UPDATE OF verb ON spaces_event
    FOR EACH ROW WHEN (NOT NEW.is_read AND NEW.verb NOT LIKE '%dry_run') EXECUTE FUNCTION webhooks_note_event();

    CREATE FUNCTION webhooks_note_review() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF OLD.status IS DISTINCT FROM 'open' THEN
            INSERT INTO webhooks_pending (verb, space, review, created_at)
            VALUES ('review_queued', NEW.space_id, NEW.id, clock_timestamp());
        END IF;
        RETURN NULL;
    END $$;
    CREATE TRIGGER note_review AFTER INSERT OR UPDATE OF status ON facts_review
    FOR EACH ROW WHEN (NEW.status = 'open') EXECUTE FUNCTION webhooks_note_review();

    CREATE FUNCTION webhooks_note_extraction() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        INSERT INTO webhooks_pending (verb, run, job, created_at)
        SELECT CASE NEW.status WHEN 'done' THEN 'extraction_finished' ELSE 'extraction_failed' END,
            id, NEW.id, clock_timestamp()
        FROM runs_run WHERE id = (NEW.arguments ->> 'run_id')::bigint AND NOT draft;
        RETURN NULL;
    END $$;
    CREATE TRIGGER note_extraction AFTER UPDATE OF status ON spaces_job
    FOR EACH ROW WHEN (NEW.kind = 'extract' AND OLD.status = 'running' AND NEW.status IN ('done', 'failed'))
    EXECUTE FUNCTION webhooks_note_extraction();
"""
DROP = "DROP FUNCTION webhooks_note_event, webhooks_note_review, webhooks_note_extraction CASCADE"


class Migration(migrations.Migration):
    dependencies = [
        ("webhooks", "0001_initial"),
        ("spaces", "0008_opt_outs"),
        ("facts", "0009_report_notes"),
        ("runs", "0006_run_time"),
    ]

    operations = [migrations.RunSQL([CREATE], DROP)]
