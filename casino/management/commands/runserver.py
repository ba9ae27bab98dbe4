from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import runserver
from django.core.signals import request_started
from django.template import Engine

from casino.config.environment import BadSetting
from wuerfelkrieg.formats import jinja

LOOPBACK = ("127.0.0.1", "::1", "localhost")


class Command(runserver.Command):
    help = "Start Django's development server. Edits to templates and styles show on a reload."
    addr: str

    def run(self, **options: Any) -> None:
        if settings.DEBUG and self.addr not in LOOPBACK:
            raise BadSetting("CASINO_DEBUG", f"it would show secrets to all who reach {self.addr}.")
        settings.WHITENOISE_AUTOREFRESH = settings.WHITENOISE_USE_FINDERS = True
        settings.WHITENOISE_MAX_AGE = 0
        request_started.connect(_forget_templates)
        super().run(**options)


def _forget_templates(**signal: Any) -> None:
    jinja.forget_templates()
    for loader in Engine.get_default().template_loaders:
        loader.reset()
