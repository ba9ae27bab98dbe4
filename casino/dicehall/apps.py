from django.apps import AppConfig


class DicehallConfig(AppConfig):
    name = "casino.dicehall"

    def ready(self) -> None:
        from casino.dicehall import receivers  # noqa: F401
