from django.apps import AppConfig
from django.core import checks


class WuerfelkriegConfig(AppConfig):
    name = "wuerfelkrieg"
    verbose_name = "Würfelkrieg"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from wuerfelkrieg.checks import check_settings

        checks.register(check_settings)
