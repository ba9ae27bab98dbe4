"""Checks whether an address that an admin has typed leads to a page of this project."""

from contextlib import suppress
from urllib.parse import unquote, urlsplit

from django.urls import Resolver404, ResolverMatch, get_script_prefix, resolve
from django.utils.translation import gettext as _

from wuerfelkrieg.formats.addresses import on_this_site


def is_elsewhere(address: str) -> bool:
    return not on_this_site(address).startswith(get_script_prefix())


def page_at(address: str) -> ResolverMatch | None:
    if is_elsewhere(address):
        return None
    path = "/" + unquote(urlsplit(on_this_site(address)).path.removeprefix(get_script_prefix()))
    for candidate in (path, f"{path}/"):
        with suppress(Resolver404):
            return resolve(candidate)
    return None


def dead_link_warning(address: str) -> str:
    warning = _(
        "“%(address)s” leads nowhere. A page is written like inn.php, and another site like "
        "https://www.example.com."
    )
    return warning % {"address": address}
