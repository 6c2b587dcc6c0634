from django.db.migrations.loader import MigrationLoader


def test_every_migration_can_be_reversed_as_restoring_an_older_backup_needs():
    stuck = [
        key
        for key, migration in MigrationLoader(None).disk_migrations.items()
        if not all(operation.reversible for operation in migration.operations)
    ]
    assert stuck == []
