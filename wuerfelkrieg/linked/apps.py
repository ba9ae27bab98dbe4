from django.apps import AppConfig


class LinkedConfig(AppConfig):
    """Würfelkrieg inside a linked LoGD server."""

    name = "wuerfelkrieg.linked"
    label = "wuerfelkrieg_linked"
