"""The base class of every new migration, so that one killed halfway can simply be run again."""

from collections.abc import Callable
from typing import Any

from django.db import DatabaseError, migrations

# MariaDB's codes for a table, column, index or constraint that is already there, or already gone.
ALREADY_DONE = {1050, 1051, 1060, 1061, 1091, 1826}
DUPLICATE_FOREIGN_KEY = "errno: 121 "


def is_already_done(error: BaseException) -> bool:
    """Tell whether MariaDB refused a schema change because it has been made before."""
    code = error.args[0] if error.args else None
    return code in ALREADY_DONE or DUPLICATE_FOREIGN_KEY in str(error)


class ResumableMigration(migrations.Migration):
    """Skips the schema changes that an interrupted run has made, which MariaDB cannot roll back.

    It must rename nothing, and alter no foreign key. A data step must be safe to repeat, and so
    must come in an earlier migration than the removal of a column that it reads.
    """

    def apply(self, project_state: Any, schema_editor: Any, collect_sql: bool = False) -> Any:
        if schema_editor.connection.vendor != "mysql":
            return super().apply(project_state, schema_editor, collect_sql)
        with schema_editor.connection.execute_wrapper(_skip_if_already_done):
            state = super().apply(project_state, schema_editor, collect_sql)
            # Django would create these indexes and foreign keys later, outside the wrapper.
            while schema_editor.deferred_sql:
                schema_editor.execute(schema_editor.deferred_sql.pop(0), None)
        return state


def _skip_if_already_done(execute: Callable[..., Any], *statement: Any) -> Any:
    try:
        return execute(*statement)
    except DatabaseError as error:
        if not is_already_done(error):
            raise
