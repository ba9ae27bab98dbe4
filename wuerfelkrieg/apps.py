from django.apps import AppConfig, apps
from django.contrib.auth import get_user_model
from django.core import checks
from django.db.models.signals import post_save, pre_delete


class WuerfelkriegConfig(AppConfig):
    name = "wuerfelkrieg"
    verbose_name = "Würfelkrieg"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from wuerfelkrieg import upkeep
        from wuerfelkrieg.checks import check_settings

        checks.register(check_settings)
        # A proxy of the user model sends signals under its own name.
        for model in apps.get_models():
            if issubclass(model, get_user_model()):
                pre_delete.connect(upkeep.on_user_deleted, model)
                post_save.connect(upkeep.on_user_saved, model)
