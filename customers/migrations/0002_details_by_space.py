import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("customers", "0001_initial"),
        ("facts", "0002_scope_changed_at"),
        ("spaces", "0002_erasures_and_key_spaces"),
    ]

    operations = [
        migrations.CreateModel(
            name="Contact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="")),
                ("phone", models.CharField(default="")),
                ("phone_tail", models.CharField(db_index=True, default="")),
                (
                    "inherits",
                    models.BooleanField(
                        default=False,
                        help_text="Whether the space's agents are told what an admin set on the customer.",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RemoveConstraint(
            model_name="attributevalue",
            name="one_value",
        ),
        migrations.AddField(
            model_name="attributevalue",
            name="scope",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="spaces.scope"
            ),
        ),
        migrations.AddField(
            model_name="attributevalue",
            name="source",
            field=models.ForeignKey(
                help_text="The write of the same words.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="facts.write",
            ),
        ),
        migrations.AddConstraint(
            model_name="attributevalue",
            constraint=models.UniqueConstraint(
                fields=("customer", "attribute", "scope"), name="one_value_per_space"
            ),
        ),
        migrations.AddConstraint(
            model_name="attributevalue",
            constraint=models.UniqueConstraint(
                condition=models.Q(("scope", None)),
                fields=("customer", "attribute"),
                name="one_value_everywhere",
            ),
        ),
        migrations.AddField(
            model_name="contact",
            name="customer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="contacts", to="customers.customer"
            ),
        ),
        migrations.AddField(
            model_name="contact",
            name="scope",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="spaces.scope"
            ),
        ),
    ]
