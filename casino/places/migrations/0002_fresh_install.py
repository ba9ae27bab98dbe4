from typing import Any

from django.db import migrations

CASINO = (
    "Schwere Vorhänge schlucken den Lärm der Gasse. Unter rußigen Leuchtern klimpert "
    "`^Gold`0, und irgendwo verflucht ein Zwerg sein Glück.`n`nAm Tisch in der Mitte "
    "klappern drei Würfel im Lederbecher. Ein Stuhl ist noch frei."
)
INN = (
    "Es riecht nach Braten, Bier und nassem Hund. Am `qKamin`0 wird um kleine Münze "
    "gewürfelt, und in der Ecke streiten drei Fuhrleute beim Kartenspiel darüber, wer wem "
    "wie viel schuldet."
)


def furnish(apps: Any, schema_editor: Any) -> None:
    places = apps.get_model("places", "Place").objects
    casino = places.create(slug="casino", name="Das Casino", text=CASINO, shows_news=True)
    inn = places.create(slug="inn", name="Die Kneipe", text=INN)
    for place in (casino, inn):
        place.navs.create(position=10, label="Spiele")
        place.navs.create(position=50, label="Wege")
    casino.navs.create(position=60, label="K?Zur Kneipe", address="inn.php")
    inn.navs.create(position=60, label="C?Zum Casino", address="casino.php")


class Migration(migrations.Migration):
    dependencies = [("places", "0001_initial")]
    operations = [migrations.RunPython(furnish, migrations.RunPython.noop)]
