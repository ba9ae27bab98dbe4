"""Validates and resolves addresses that an admin types: `inn.php`, `/forum/` or a full URL."""

from contextlib import suppress
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.urls import Resolver404, ResolverMatch, get_script_prefix, resolve
from django.utils.translation import gettext_lazy as _

DEAD_LINK = _(
    "“%(address)s” leads nowhere. A page is written like inn.php, and another site like "
    "https://www.example.com."
)


def validate_address(address: str) -> None:
    # Django runs every validator, and `urlsplit` takes quadratic time on a long run of accents.
    MaxLengthValidator(2000)(address)
    try:
        parts = urlsplit(address)
    except ValueError:
        is_valid = False
    else:
        is_url = parts.scheme in ("http", "https") and bool(parts.netloc)
        is_valid = is_url or not (parts.scheme or parts.netloc)
    if not is_valid or not address.isprintable() or set(address) & set(" \\\"'<>`"):
        raise ValidationError(
            _("Enter a page such as inn.php, or a URL that starts with http:// or https://."),
            code="invalid",
        )


def is_page(address: str) -> bool:
    """Whether the address is relative to the site's root, as LoGD's own links are."""
    return not address.lower().startswith(("/", "http://", "https://"))


def seen_from(address: str, folder: str) -> str:
    """Put the folder before a page such as `inn.php`. Leave a path or a URL as it is."""
    return folder + address if is_page(address) else address


def is_elsewhere(address: str) -> bool:
    """Tell whether the address lies outside this project, where it cannot be checked."""
    root = get_script_prefix()
    return not seen_from(address, root).startswith(root)


def page_at(address: str) -> ResolverMatch | None:
    """Return the page of this project that the address leads to, if any."""
    if is_elsewhere(address):
        return None
    root = get_script_prefix()
    path = "/" + unquote(urlsplit(seen_from(address, root)).path.removeprefix(root))
    for candidate in (path, f"{path}/"):
        with suppress(Resolver404):
            return resolve(candidate)
    return None
