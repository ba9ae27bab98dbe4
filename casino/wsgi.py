import os
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.db import connection

from casino import database, proxy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

application: WSGIApplication = get_wsgi_application()

# A click pays only for what this install needs.
if settings.MOUNT_PATH:
    application = proxy.mounted_at(settings.MOUNT_PATH, application)
if settings.TRUSTED_PROXIES:
    application = proxy.trusting(settings.TRUSTED_PROXIES, application)
if connection.vendor != "sqlite":
    request_started.connect(database.drop_connection_that_died_idle)
