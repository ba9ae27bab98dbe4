"""MariaDB keeps the schema changes of a migration that was killed before it was recorded."""

from contextlib import suppress
from itertools import count

import pytest
from django.db import DatabaseError, connection, migrations, models
from django.db.migrations.state import ProjectState

from wuerfelkrieg.db.resumable import ResumableMigration

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]

KEY = ("id", models.BigAutoField(primary_key=True))


class Before(migrations.Migration):
    operations = [
        migrations.CreateModel("Inn", [KEY, ("old", models.PositiveIntegerField(db_index=True))]),
        migrations.CreateModel("Stable", [KEY]),
    ]


class EveryKindOfChange(ResumableMigration):
    operations = [
        migrations.CreateModel("Guest", [KEY, ("inn", models.ForeignKey("Inn", models.CASCADE))]),
        migrations.AddField("Inn", "beds", models.PositiveIntegerField(default=3, db_index=True)),
        migrations.AddField("Inn", "next", models.ForeignKey("Inn", models.CASCADE, null=True)),
        migrations.AddConstraint("Inn", models.UniqueConstraint(fields=["beds"], name="one_each")),
        migrations.AddConstraint(
            "Inn", models.CheckConstraint(condition=models.Q(beds__lt=9), name="few")
        ),
        migrations.AddIndex("Inn", models.Index(fields=["beds", "id"], name="by_beds")),
        migrations.RemoveField("Inn", "old"),
        migrations.DeleteModel("Stable"),
    ]


class Killed(Exception):
    pass


def apply(migration, state, killed_after=None):
    changes = count(1)

    def kill(execute, sql, *rest):
        result = execute(sql, *rest)
        if sql.startswith(("ALTER", "CREATE", "DROP")) and next(changes) == killed_after:
            raise Killed
        return result

    with connection.execute_wrapper(kill), connection.schema_editor() as editor:
        return migration("0001", "trial").apply(state.clone(), editor)


def take_schema():
    """Describe the trial's tables, and drop them."""
    look, found = connection.introspection, {}
    with connection.cursor() as cursor:
        for table in ("trial_guest", "trial_stable", "trial_inn"):
            if table in look.table_names():
                columns = look.get_table_description(cursor, table)
                found[table] = columns, look.get_constraints(cursor, table)
                cursor.execute(f"DROP TABLE {table}")
    return found


@pytest.mark.skipif(connection.vendor != "mysql", reason="only MariaDB keeps half of a migration")
def test_a_migration_killed_after_any_statement_runs_again_to_the_same_schema():
    apply(EveryKindOfChange, apply(Before, ProjectState()))
    whole = take_schema()
    assert set(whole) == {"trial_guest", "trial_inn"}
    for statements in count(1):
        state = apply(Before, ProjectState())
        with suppress(Killed):
            apply(EveryKindOfChange, state, killed_after=statements)
            take_schema()
            break
        apply(EveryKindOfChange, state)
        assert take_schema() == whole
    assert statements > 8


def test_any_other_error_still_stops_a_migration():
    class Broken(ResumableMigration):
        operations = [migrations.RunSQL("ALTER TABLE trial_nowhere ADD COLUMN beds integer")]

    with pytest.raises(DatabaseError):
        apply(Broken, ProjectState())
