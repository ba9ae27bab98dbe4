"""Release 1 kept a table's place and server in the table's own row. A fresh site never had them."""

from typing import Any

from django.db import migrations


def place_the_tables(apps: Any, schema_editor: Any) -> None:
    with schema_editor.connection.cursor() as cursor:
        introspection = schema_editor.connection.introspection
        columns = introspection.get_table_description(cursor, "wuerfelkrieg_table")
        if any(column.name == "place_id" for column in columns):
            cursor.execute(
                "INSERT INTO dicehall_placement (table_id, place_id, server_id)"
                " SELECT id, place_id, server_id FROM wuerfelkrieg_table"
            )
        else:
            furnish(apps, schema_editor)


def furnish(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("wuerfelkrieg", "Table").objects
    tables.update_or_create(name="Der große Tisch", defaults={"slug": "casino"})
    tables.create(slug="inn", name="Der Tisch am Kamin", stakes="5, 10, 25", opponent="`gTrude")
    for slug, address in [("casino", "wuerfelkrieg.php"), ("inn", "wuerfelkrieg.php?table=inn")]:
        place = apps.get_model("places", "Place").objects.get(slug=slug)
        place.navs.create(position=20, label="W?Würfelkrieg spielen", address=address)
        placements = apps.get_model("dicehall", "Placement").objects
        placements.create(table=tables.get(slug=slug), place=place)


class Migration(migrations.Migration):
    dependencies = [("dicehall", "0001_initial"), ("places", "0002_fresh_install")]
    operations = [migrations.RunPython(place_the_tables, atomic=True)]
