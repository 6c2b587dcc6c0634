"""A number attribute of 3 was stored as 3.0."""

from django.db import migrations

TRIM = """
    UPDATE customers_attributevalue SET value = to_jsonb(trim_scale(value::numeric))
    WHERE jsonb_typeof(value) = 'number'
"""


class Migration(migrations.Migration):
    dependencies = [("customers", "0005_several_phone_numbers")]

    operations = [migrations.RunSQL(TRIM, migrations.RunSQL.noop)]
