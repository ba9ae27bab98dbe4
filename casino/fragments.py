"""Templates that make up part of a page and need nothing from the request.

Rendering even a small template costs more than a query, so a click renders none twice.
"""

import secrets
from collections.abc import Hashable, Mapping
from functools import lru_cache

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language

# Random, so that no text can pass for a blank.
_BLANK_MARK = secrets.token_hex(16)


def render(template: str, **context: object) -> SafeString:
    return render_to_string(template, context)


def render_once(template: str, **context: Hashable) -> SafeString:
    """For a fragment with few variants. It may depend on its context and the language alone."""
    return _pieces(template, (), context)[0]


def fill_in(template: str, blanks: Mapping[str, str], **context: Hashable) -> SafeString:
    """Like `render_once`, with texts that differ every time. The template may only print those."""
    pieces: list[str] = list(_pieces(template, tuple(blanks), context))
    pieces[1::2] = [conditional_escape(blanks[name]) for name in pieces[1::2]]
    return SafeString("".join(pieces))


def _pieces(
    template: str, blanks: tuple[str, ...], context: Mapping[str, Hashable]
) -> tuple[SafeString, ...]:
    """HTML and the names of blanks, in turns."""
    if settings.DEBUG:
        _remembered.cache_clear()
    return _remembered(template, get_language(), blanks, tuple(context.items()))


@lru_cache(maxsize=4096)
def _remembered(
    template: str, language: str, blanks: tuple[str, ...], context: tuple[tuple[str, Hashable], ...]
) -> tuple[SafeString, ...]:
    marks = {name: f"{_BLANK_MARK}{name}{_BLANK_MARK}" for name in blanks}
    html = render_to_string(template, dict(context) | marks)
    return tuple(map(SafeString, html.split(_BLANK_MARK)))
