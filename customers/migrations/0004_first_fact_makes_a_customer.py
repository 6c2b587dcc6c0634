"""The first fact about someone makes them a customer. A trigger does it, so that no way of writing can forget to.

It does what `customers.actions.customers.create_customers` does for a conversation.
"""

from django.db import migrations

CREATE = r"""
    CREATE FUNCTION customers_add_owner() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
        owner customers_customer;
        digits text := regexp_replace(substring(NEW.labels ->> 'customer' FROM '^(?:tel:)?\+?[\d\s().-]+$'), '\D', '', 'g');
    BEGIN
        LOOP
            SELECT * INTO owner FROM customers_customer WHERE code = NEW.labels ->> 'customer' FOR KEY SHARE;
            EXIT WHEN FOUND;
            INSERT INTO customers_customer (code, name, phone, phone_tail, created_at)
            VALUES (NEW.labels ->> 'customer', '', '', CASE WHEN length(digits) >= 8 THEN right(digits, 8) ELSE '' END, now())
            ON CONFLICT DO NOTHING;
        END LOOP;
        IF owner.name || owner.phone <> '' AND NOT EXISTS (SELECT FROM customers_contact WHERE customer_id = owner.id) THEN
            INSERT INTO customers_contact (customer_id, scope_id, name, phone, phone_tail, inherits)
            VALUES (owner.id, NEW.id, '', '', '', true) ON CONFLICT DO NOTHING;
        END IF;
        RETURN NULL;
    END $$;
    CREATE TRIGGER add_owner AFTER UPDATE OF size ON spaces_scope
    FOR EACH ROW WHEN (OLD.size = 0 AND NEW.size > 0 AND NEW.labels ? 'customer') EXECUTE FUNCTION customers_add_owner();
"""


class Migration(migrations.Migration):
    dependencies = [("customers", "0003_place_details")]

    operations = [migrations.RunSQL([CREATE], "DROP FUNCTION customers_add_owner CASCADE")]
