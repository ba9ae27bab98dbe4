from typing import Any

from django.db import migrations

from casino.accounts.names import look_of

# App, model, action, and the model's name as Django words it.
MODERATORS_MAY = [
    ("accounts", "player", "change", "player"),
    ("accounts", "player", "view", "player"),
    ("accounts", "entry", "view", "ledger entry"),
    ("wuerfelkrieg", "match", "view", "match"),
    ("wuerfelkrieg", "duel", "view", "duel"),
]


def permission(apps: Any, app: str, model: str, codename: str, name: str) -> Any:
    """Django creates permissions only after the last migration."""
    kinds, permissions = (
        apps.get_model("contenttypes.ContentType"),
        apps.get_model("auth.Permission"),
    )
    kind, _created = kinds.objects.get_or_create(app_label=app, model=model)
    return permissions.objects.get_or_create(
        content_type=kind, codename=codename, defaults={"name": name}
    )[0]


def keep_the_right_to_correct_gold(apps: Any, schema_editor: Any) -> None:
    old = permission(apps, "accounts", "player", "change_player", "Can change player")
    new = permission(apps, "accounts", "player", "correct_gold", "Can correct gold")
    new.user_set.add(*old.user_set.all())
    new.group_set.add(*old.group_set.all())


def note_how_names_look(apps: Any, schema_editor: Any) -> None:
    players, last = apps.get_model("accounts.Player").objects, 0
    while batch := list(players.filter(pk__gt=last).order_by("pk").only("username")[:300]):
        for player in batch:
            player.look = look_of(player.username)
        players.bulk_update(batch, ["look"])
        last = batch[-1].pk


def furnish(apps: Any, schema_editor: Any) -> None:
    group, is_new = apps.get_model("auth.Group").objects.get_or_create(name="Moderators")
    for app, model, action, noun in MODERATORS_MAY if is_new else []:
        group.permissions.add(
            permission(apps, app, model, f"{action}_{model}", f"Can {action} {noun}")
        )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_login_epoch_and_correct_gold"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [
        migrations.RunPython(keep_the_right_to_correct_gold, migrations.RunPython.noop),
        migrations.RunPython(note_how_names_look, migrations.RunPython.noop),
        migrations.RunPython(furnish, migrations.RunPython.noop),
    ]
