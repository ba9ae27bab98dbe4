"""Templates that make up part of a page and need nothing from the request."""

from collections.abc import Hashable
from functools import lru_cache

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language


def render(template: str, **context: object) -> SafeString:
    return render_to_string(template, context)


def render_once(template: str, **context: Hashable) -> SafeString:
    """For a fragment with few variants. It may depend on its context and the language alone."""
    if settings.DEBUG:
        return render(template, **context)
    return _remembered(template, get_language(), **context)


@lru_cache(maxsize=4096, typed=True)
def _remembered(template: str, language: str, /, **context: Hashable) -> SafeString:
    return render(template, **context)
