from typing import Any

from django.db import migrations


def furnish(apps: Any, schema_editor: Any) -> None:
    places = apps.get_model("places", "Place").objects
    tables = apps.get_model("wuerfelkrieg", "Table").objects
    tables.create(
        slug="casino",
        name="Der große Tisch",
        place=places.get(slug="casino"),
        stakes="10, 50, 100, 250, 500, 1000",
    )
    tables.create(
        slug="inn",
        name="Der Tisch am Kamin",
        place=places.get(slug="inn"),
        stakes="5, 10, 25",
        opponent="`gTrude",
    )
    for slug, address in [("casino", "wuerfelkrieg.php"), ("inn", "wuerfelkrieg.php?table=inn")]:
        navs = places.get(slug=slug).navs
        navs.create(position=20, label="W?Würfelkrieg spielen", address=address)


class Migration(migrations.Migration):
    dependencies = [("wuerfelkrieg", "0001_initial"), ("places", "0002_fresh_install")]
    operations = [migrations.RunPython(furnish, migrations.RunPython.noop)]
