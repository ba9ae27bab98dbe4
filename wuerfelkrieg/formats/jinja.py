"""Renders Jinja templates from each app's `jinja2` folder. A host needs no setting for them.

Django's own engine takes about 50 percent longer for a click's page.
"""

from collections.abc import Callable, MutableMapping
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.template import defaultfilters
from django.utils import timezone, translation
from django.utils.safestring import SafeString
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from wuerfelkrieg.formats import addresses, colours, numbers, text


class FlatEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Merge the globals into a plain dict, which is quicker than Jinja's ChainMap."""
        return {**self.globals, **(d or {})}


def render(template: str, **context: Any) -> SafeString:
    return SafeString(
        _environment(translation.get_language()).get_template(template).render(context)
    )


def macro(template: str, name: str) -> Callable[..., str]:
    module = _environment(translation.get_language()).get_template(template).module
    found: Callable[..., str] = getattr(module, name)
    return found


def forget_templates() -> None:
    """Make the next page read its templates from disk again."""
    _environment.cache_clear()


@cache
def _environment(language: str) -> Environment:
    """Build the Jinja environment of one language, which caches its translated texts."""
    folders = [Path(app.path) / "jinja2" for app in apps.get_app_configs()]
    environment: Any = FlatEnvironment(
        loader=FileSystemLoader(folders),
        autoescape=True,
        cache_size=-1,
        auto_reload=settings.DEBUG,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
        extensions=["jinja2.ext.i18n"],
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(translation, newstyle=True)
    # A page has many texts, and most of them take no values.
    constant = cache(_text)
    environment.globals["_"] = environment.globals["gettext"] = lambda message, **values: (
        _text(message, **values) if values else constant(message)
    )
    environment.filters |= {
        # For a macro that has few variants. Jinja calls a filter much faster than a function.
        "cached": lru_cache(1024)(lambda macro, *arguments: macro(*arguments)),
        "coloured": colours.coloured,
        "numbered": lambda items: list(enumerate(items, 1)),
        "translated": text.translated,
        "plain": colours.to_plain,
        "grouped": numbers.grouped,
        "floatformat": defaultfilters.floatformat,
        "moment": _moment,
        "seen_from": addresses.seen_from,
    }
    return environment  # type: ignore[no-any-return]


def _text(message: str, **values: Any) -> Markup:
    return Markup(translation.gettext(message)) % values


def _moment(moment: datetime) -> str:
    local = timezone.localtime(moment) if timezone.is_aware(moment) else moment
    return defaultfilters.date(local, "SHORT_DATETIME_FORMAT")
