"""Drops the two columns of release 1 that the last migration copied, wherever they exist."""

from typing import Any

from django.db import migrations, models


class DropIfPresent(migrations.RemoveField):
    """For a foreign key that the database may have, though the models' history no longer does."""

    def __init__(self, name: str, to: str) -> None:
        super().__init__("table", name)
        self.to = to

    def state_forwards(self, app_label: str, state: Any) -> None:
        pass

    def database_forwards(self, app_label: str, editor: Any, before: Any, after: Any) -> None:
        with editor.connection.cursor() as cursor:
            introspection = editor.connection.introspection
            columns = introspection.get_table_description(cursor, "wuerfelkrieg_table")
        if any(column.name == f"{self.name}_id" for column in columns):
            before = before.clone()
            field: Any = models.ForeignKey(self.to, models.PROTECT, null=True, related_name="+")
            migrations.AddField("table", self.name, field).state_forwards("wuerfelkrieg", before)
            super().database_forwards("wuerfelkrieg", editor, before, after)


class Migration(migrations.Migration):
    dependencies = [("dicehall", "0002_place_the_tables")]
    # On SQLite, any later change of a table's fields would drop the columns unseen.
    run_before = [("wuerfelkrieg", "0003_optional_receipts")]
    operations = [DropIfPresent("place", "places.Place"), DropIfPresent("server", "bridge.Server")]
