"""`phone` becomes the first of `phones`, in the rows and in the journal, so that earlier events still undo.

An index of digits replaces `phone_tail`. Nothing stored depends on the workspace's region.
"""

from importlib import import_module

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import migrations, models

MODELS = ("customer", "contact")
JOURNAL = """"table" IN ('customers.customer', 'customers.contact')"""
OLD_TRIGGER = import_module("customers.migrations.0004_first_fact_makes_a_customer").CREATE
DROP_TRIGGER = "DROP FUNCTION customers_add_owner CASCADE"
SETTLE = "SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED"

FUNCTIONS = """
    CREATE FUNCTION customers_ascii_digits(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN translate($1, '０１２３４５６７８９٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹', '012345678901234567890123456789');

    CREATE FUNCTION customers_digit_groups(phones varchar[], name text, code text DEFAULT '')
    RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ARRAY(
        SELECT substr(digits, place, 4)
        FROM unnest(phones::text[] || name || code) AS typed,
            regexp_replace(customers_ascii_digits(typed), '[^0-9]', '', 'g') AS digits,
            generate_series(1, length(digits) - 3) AS place
    );
"""
TRIGGER = """
    CREATE FUNCTION customers_add_owner() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
        owner customers_customer;
    BEGIN
        LOOP
            SELECT * INTO owner FROM customers_customer WHERE code = NEW.labels ->> 'customer' FOR KEY SHARE;
            EXIT WHEN FOUND;
            INSERT INTO customers_customer (code, name, phones, phone_regions, created_at)
            VALUES (NEW.labels ->> 'customer', '', '{}', '{}', now()) ON CONFLICT DO NOTHING;
        END LOOP;
        IF (owner.name <> '' OR owner.phones <> '{}')
            AND NOT EXISTS (SELECT FROM customers_contact WHERE customer_id = owner.id) THEN
            INSERT INTO customers_contact (customer_id, scope_id, name, phones, phone_regions, inherits)
            VALUES (owner.id, NEW.id, '', '{}', '{}', true) ON CONFLICT DO NOTHING;
        END IF;
        RETURN NULL;
    END $$;
    CREATE TRIGGER add_owner AFTER UPDATE OF size ON spaces_scope
    FOR EACH ROW WHEN (OLD.size = 0 AND NEW.size > 0 AND NEW.labels ? 'customer') EXECUTE FUNCTION customers_add_owner();
"""


def tail(phone: str) -> str:
    return f"right(regexp_replace({phone}, '[^0-9]', '', 'g'), 8)"


def listed(side: str) -> str:
    return f"""{side} = {side} - 'phone' - 'phone_tail' || CASE
        WHEN NOT {side} ? 'phone' THEN '{{}}'
        WHEN {side} ->> 'phone' = '' THEN '{{"phones": [], "phone_regions": []}}'
        ELSE jsonb_build_object(
            'phones', ARRAY[customers_ascii_digits({side} ->> 'phone')], 'phone_regions', ARRAY['']
        ) END"""


def single(side: str) -> str:
    first = f"coalesce({side} -> 'phones' ->> 0, '')"
    return f"""{side} = {side} - 'phones' - 'phone_regions' || CASE
        WHEN {side} ? 'phones' THEN jsonb_build_object('phone', {first}, 'phone_tail', {tail(first)})
        ELSE '{{}}' END"""


FIRST = "coalesce(phones[1], '')"
FORWARD = [
    *(
        f"""UPDATE customers_{model} SET phones = ARRAY[customers_ascii_digits(phone)], phone_regions = ARRAY['']
        WHERE phone <> ''"""
        for model in MODELS
    ),
    f"UPDATE spaces_change SET {listed('before')}, {listed('after')} WHERE {JOURNAL}",
    SETTLE,
]
BACKWARD = [
    *(f"UPDATE customers_{model} SET phone = {FIRST}, phone_tail = {tail(FIRST)}" for model in MODELS),
    rf"""UPDATE customers_customer SET phone_tail = {tail("code")}
    WHERE phone = '' AND code ~ '^(tel:)?\+?[\d\s().-]+$' AND length({tail("code")}) = 8""",
    f"UPDATE spaces_change SET {single('before')}, {single('after')} WHERE {JOURNAL}",
    SETTLE,
]
# As in `memory_admin.0002_unsampled_text`: erasure cannot reach the planner's sample.
UNSAMPLED = [
    *(
        f"ALTER TABLE customers_{model} ALTER phones SET STATISTICS 0, ALTER name SET STATISTICS 0"
        for model in MODELS
    ),
    *(f"ALTER INDEX {model}_digits ALTER 1 SET STATISTICS 0" for model in MODELS),
]


def digit_index(model: str, *fields: str) -> migrations.AddIndex:
    groups = models.Func(
        *fields, function="customers_digit_groups", output_field=ArrayField(models.TextField())
    )
    return migrations.AddIndex(model, GinIndex(groups, name=f"{model}_digits"))


class Migration(migrations.Migration):
    dependencies = [("customers", "0004_first_fact_makes_a_customer")]

    operations = [
        migrations.RunSQL([DROP_TRIGGER], [OLD_TRIGGER]),
        migrations.RunSQL([FUNCTIONS], "DROP FUNCTION customers_digit_groups, customers_ascii_digits"),
        *(
            migrations.AddField(model, name, ArrayField(models.CharField(), default=list))
            for model in MODELS
            for name in ("phones", "phone_regions")
        ),
        migrations.RunSQL([*FORWARD], [*BACKWARD]),
        # `memory_admin.0004_drop_single_phone` drops the columns.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveField(model, name) for model in MODELS for name in ("phone", "phone_tail")
            ]
        ),
        digit_index("customer", "phones", "name", "code"),
        digit_index("contact", "phones", "name"),
        migrations.RunSQL([*UNSAMPLED], migrations.RunSQL.noop),
        migrations.RunSQL([TRIGGER], [DROP_TRIGGER]),
    ]
