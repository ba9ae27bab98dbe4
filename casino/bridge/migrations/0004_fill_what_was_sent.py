from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def fill(apps: Any, schema_editor: Any) -> None:
    """All was sent, up to a duel that ended unseen, or to the loss of the cursor."""
    Identity, Duel = apps.get_model("bridge", "Identity"), apps.get_model("wuerfelkrieg", "Duel")
    Player, Entry = apps.get_model("accounts", "Player"), apps.get_model("accounts", "Entry")
    head = Player.objects.filter(pk=OuterRef("pk")).values("last_entry")
    Identity.objects.update(sent=Subquery(head))
    duels = Duel.objects.exclude(circle=0)
    late = Entry.objects.filter(made_at__gt=F("player__identity__replaced_at"))
    for player, number in [
        *duels.filter(is_untold=True).values_list("challenger", "closing_entry"),
        *duels.filter(is_untold_to_taker=True).values_list("rival", "match__closing_entry"),
        *late.values_list("player", "number"),
    ]:
        if number:
            unsent = Identity.objects.filter(pk=player, confirmed__lt=number, sent__gte=number)
            unsent.update(sent=number - 1)


class Migration(migrations.Migration):
    dependencies = [
        ("bridge", "0003_what_was_sent"),
        ("accounts", "0002_login_epoch_and_correct_gold"),
    ]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
