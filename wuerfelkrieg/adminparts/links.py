"""Checks whether an address that an admin has typed leads to a page of this project."""

from contextlib import suppress
from urllib.parse import unquote, urlsplit

from django.urls import Resolver404, ResolverMatch, get_script_prefix, resolve
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg.formats.addresses import seen_from

DEAD_LINK = _(
    "“%(address)s” leads nowhere. A page is written like inn.php, and another site like "
    "https://www.example.com."
)


def is_elsewhere(address: str) -> bool:
    """Tell whether the address lies outside this project, where it cannot be checked."""
    root = get_script_prefix()
    return not seen_from(address, root).startswith(root)


def page_at(address: str) -> ResolverMatch | None:
    if is_elsewhere(address):
        return None
    root = get_script_prefix()
    path = "/" + unquote(urlsplit(seen_from(address, root)).path.removeprefix(root))
    for candidate in (path, f"{path}/"):
        with suppress(Resolver404):
            return resolve(candidate)
    return None
