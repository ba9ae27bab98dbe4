from django.apps import AppConfig, apps
from django.contrib.auth import get_user_model
from django.core import checks
from django.db.models import Model
from django.db.models.signals import class_prepared, post_delete, post_save, pre_delete, pre_migrate

from wuerfelkrieg.gold_field import mark_saved

# Before any model is imported, so that it runs ahead of a host's receiver that saves again.
post_save.connect(mark_saved)


class WuerfelkriegConfig(AppConfig):
    name = "wuerfelkrieg"
    verbose_name = "Würfelkrieg"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from wuerfelkrieg.checks import check_settings, refuse_to_drop_stakes
        from wuerfelkrieg.purses import guard_gold_field

        guard_gold_field()
        checks.register(check_settings)
        pre_migrate.connect(refuse_to_drop_stakes, self)
        # A proxy of the user model sends signals under its own name, and may be loaded later.
        class_prepared.connect(_follow_users)
        for model in apps.get_models():
            _follow_users(model)


def _follow_users(sender: type[Model], **signal: object) -> None:
    from wuerfelkrieg import upkeep

    if issubclass(sender, get_user_model()):
        pre_delete.connect(upkeep.on_user_deleted, sender)
        post_delete.connect(upkeep.after_user_deleted, sender)
        post_save.connect(upkeep.on_user_saved, sender)
