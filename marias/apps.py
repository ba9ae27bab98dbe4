from django.apps import AppConfig


class MariasConfig(AppConfig):
    name = "marias"
    verbose_name = "Mariáš"
