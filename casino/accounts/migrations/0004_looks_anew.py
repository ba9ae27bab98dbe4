"""Another table of confusable letters has replaced the one that the stored looks came from."""

from importlib import import_module

from django.db import migrations

moderators = import_module("casino.accounts.migrations.0003_moderators")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_moderators")]
    operations = [migrations.RunPython(moderators.note_how_names_look, migrations.RunPython.noop)]
