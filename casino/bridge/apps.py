from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BridgeConfig(AppConfig):
    name = "casino.bridge"
    verbose_name = _("Linked LoGD servers")

    def ready(self) -> None:
        from casino.bridge import receivers  # noqa: F401
