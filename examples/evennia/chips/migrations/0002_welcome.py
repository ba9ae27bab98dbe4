from django.db import migrations

WELCOME = "Here you play with chips. In the game, type `bchips buy 100`b or `bchips cash 100`b."


def say_where_chips_come_from(apps, schema_editor):
    tables = apps.get_model("wuerfelkrieg", "Table").objects
    tables.filter(welcome_text="").update(welcome_text=WELCOME)


class Migration(migrations.Migration):
    dependencies = [("chips", "0001_initial"), ("wuerfelkrieg", "0007_english_table")]
    operations = [migrations.RunPython(say_where_chips_come_from, migrations.RunPython.noop)]
