import os

from django.conf import settings
from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.db import connection

from casino.config import database
from casino.http import gate, proxy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

application = gate.without_charset(get_wsgi_application())

# Each wrapper costs time on every click, so add only those that this install needs.
if settings.MOUNT_PATH:
    application = proxy.mounted_at(settings.MOUNT_PATH, application)
if settings.PUBLIC_URL and settings.PUBLIC_URL.host_and_port != settings.PUBLIC_URL.host:
    application = proxy.with_port(settings.PUBLIC_URL, application)
if settings.TRUSTED_PROXIES:
    application = proxy.trusting(settings.TRUSTED_PROXIES, application)
if connection.vendor != "sqlite":
    database.set_socket_timeouts()
    request_started.connect(database.drop_connection_that_died_idle)
