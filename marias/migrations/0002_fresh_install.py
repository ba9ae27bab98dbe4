from typing import Any

from django.db import migrations


def furnish(apps: Any, schema_editor: Any) -> None:
    inn = apps.get_model("places", "Place").objects.get(slug="inn")
    inn.navs.create(position=30, label="M?Mariáš anschreiben", address="marias/")


class Migration(migrations.Migration):
    dependencies = [("marias", "0001_initial"), ("places", "0002_fresh_install")]
    operations = [migrations.RunPython(furnish, migrations.RunPython.noop)]
