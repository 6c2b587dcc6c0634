"""The columns that `phones` replaced. They go here because `0002_unsampled_text` names them, and must run first."""

from django.db import migrations

TABLES = ("customers_customer", "customers_contact")
DROP = [f"ALTER TABLE {table} DROP phone, DROP phone_tail" for table in TABLES]
ADD = [
    f"ALTER TABLE {table} ADD phone varchar NOT NULL DEFAULT '', ADD phone_tail varchar NOT NULL DEFAULT ''"
    for table in TABLES
]


class Migration(migrations.Migration):
    dependencies = [("memory_admin", "0003_memory_id_secret"), ("customers", "0005_several_phone_numbers")]

    operations = [migrations.RunSQL(";".join(DROP), ";".join(ADD))]
