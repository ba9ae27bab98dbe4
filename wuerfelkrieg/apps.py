from django.apps import AppConfig


class WuerfelkriegConfig(AppConfig):
    name = "wuerfelkrieg"
    verbose_name = "Würfelkrieg"
