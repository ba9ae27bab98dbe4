import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.http import HttpResponse

from casino.config import database
from casino.http import proxy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

_django = get_wsgi_application()


def _in_one_piece(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Granian sends a list at once, but hands any other reply across threads chunk by chunk."""
    response = _django(environ, start_response)
    if not isinstance(response, HttpResponse):
        return response
    response.close()
    return [response.content]


application: WSGIApplication = _in_one_piece

# A click pays only for what this install needs.
if settings.MOUNT_PATH:
    application = proxy.mounted_at(settings.MOUNT_PATH, application)
if settings.TRUSTED_PROXIES:
    application = proxy.trusting(settings.TRUSTED_PROXIES, application)
if connection.vendor != "sqlite":
    request_started.connect(database.drop_connection_that_died_idle)
