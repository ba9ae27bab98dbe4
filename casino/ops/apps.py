from django.apps import AppConfig
from django.db.backends.signals import connection_created

from casino.config import database


class OpsConfig(AppConfig):
    name = "casino.ops"

    def ready(self) -> None:
        connection_created.connect(database.limit_lock_waits)
        connection_created.connect(database.insist_on_tls)
