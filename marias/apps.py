from django.apps import AppConfig


class MariasConfig(AppConfig):
    name = "marias"
    verbose_name = "Mariáš"

    def ready(self) -> None:
        from . import anonymise  # noqa: F401
