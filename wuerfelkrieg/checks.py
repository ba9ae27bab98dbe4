"""System checks of a host's settings, and a guard for uninstalling. Each names the mend."""

from collections.abc import Iterator
from inspect import isabstract
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.checks import Error
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, models, router
from django.shortcuts import resolve_url
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.urls import NoReverseMatch, reverse
from django.utils.module_loading import import_string

from wuerfelkrieg.models import Duel, Table
from wuerfelkrieg.purses import FieldPurse, Purse


def check_settings(**options: Any) -> list[Error]:
    return [*_gold(), *_way_back(), *_templates(), *_urls(), *_routers()]


def _gold() -> Iterator[Error]:
    user = get_user_model()._meta
    field = getattr(settings, "WUERFELKRIEG_GOLD_FIELD", "")
    purse = getattr(settings, "WUERFELKRIEG_PURSE", "")
    integers = _integers(get_user_model())
    for link in user.get_fields():
        if link.one_to_one and isinstance(link.related_model, type):
            integers += [f"{link.name}.{name}" for name in _integers(link.related_model)]
    either = (
        f"Set WUERFELKRIEG_GOLD_FIELD to an integer field of {user.label}, or of a model that "
        f"is one-to-one with it ({', '.join(integers) or 'there is none yet'}), "
        "or else WUERFELKRIEG_PURSE to the dotted path of a purse class."
    )
    if purse and (problem := _wrong_with_purse(purse)):
        hint = (
            "Give the dotted path of a subclass of wuerfelkrieg.purses.Purse "
            "that has gold, lock and move."
        )
        yield Error(f"WUERFELKRIEG_PURSE: {problem}.", hint, id="wuerfelkrieg.E003")
    elif bool(field) != (not purse or issubclass(import_string(purse), FieldPurse)):
        problem = "Gold has two places." if field else "The game does not know where gold lies."
        yield Error(problem, either, id="wuerfelkrieg.E001")
    elif field and field not in integers:
        problem = f"WUERFELKRIEG_GOLD_FIELD: {field!r} is no integer field of {user.label}."
        yield Error(problem, either, id="wuerfelkrieg.E002")


def _integers(model: type[models.Model]) -> list[str]:
    fields = model._meta.fields
    return [f.name for f in fields if isinstance(f, models.IntegerField) and not f.primary_key]


def _wrong_with_purse(path: Any) -> str:
    try:
        found = import_string(str(path))
    except ImportError as error:
        return str(error)
    is_purse = isinstance(found, type) and issubclass(found, Purse) and not isabstract(found)
    return "" if is_purse else f"{path} is not a whole purse"


def _way_back() -> Iterator[Error]:
    named = getattr(settings, "WUERFELKRIEG_RETURN_TO", "")
    try:
        # Each match stores it, so it must be as valid and as short as a table's own.
        Table._meta.get_field("return_to").run_validators(resolve_url(str(named or "")))
    except (NoReverseMatch, ValidationError):
        yield Error(
            f"WUERFELKRIEG_RETURN_TO {f'{named!r} leads nowhere' if named else 'is not set'}.",
            "Set it to where “Back” leads: a path such as '/tavern/', a URL, or a URL's name.",
            id="wuerfelkrieg.E004",
        )


def _templates() -> Iterator[Error]:
    try:
        get_template("wuerfelkrieg/page.html")
    except TemplateDoesNotExist:
        hint = "Give TEMPLATES a DjangoTemplates backend with 'APP_DIRS': True."
        yield Error("The game's templates are not found.", hint, id="wuerfelkrieg.E005")


def _urls() -> Iterator[Error]:
    try:
        reverse("wuerfelkrieg")
    except NoReverseMatch:
        hint = "Add path('games/', include('wuerfelkrieg.urls')) to your URLs, with no namespace."
        yield Error("The game's page has no address.", hint, id="wuerfelkrieg.E006")


def _routers() -> Iterator[Error]:
    # Ask many times, since a router may choose at random.
    used = {ask(Duel) for ask in 50 * [router.db_for_read, router.db_for_write]}
    if used != {DEFAULT_DB_ALIAS}:
        hint = "Put 'wuerfelkrieg.db.router.DefaultRouter' first in DATABASE_ROUTERS."
        yield Error("The game must read and write in 'default'.", hint, id="wuerfelkrieg.E007")


def refuse_to_drop_stakes(plan: Any, apps: Any, using: str, **signal: object) -> None:
    """Stop `migrate wuerfelkrieg zero` before it starts, while any gold is still at stake."""
    if any(back and ("wuerfelkrieg", "0004_duels") in step.replaces for step, back in plan):
        matches = apps.get_model("wuerfelkrieg.Match").objects.using(using).filter(state="open")
        duels = apps.get_model("wuerfelkrieg.Duel").objects.using(using)
        if matches.exists() or duels.filter(state__in=Duel.LIVE).exists():
            raise CommandError("Gold is still at stake. Run wuerfelkrieg_refund first.")
