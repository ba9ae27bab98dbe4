"""Registers a LoGD server and its tables."""

from itertools import count

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import slugify

from casino.accounts.names import login_key
from casino.bridge.calls import HOME
from casino.bridge.models import Server
from casino.dicehall.models import NO_LOGD_PAGE, Placement, is_logd_page, tables_of
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.models import Table
from wuerfelkrieg.ui.rendering import TITLE


@transaction.atomic
def link(name: str, service_url: str, return_to: str, slug: str = "", language: str = "") -> Server:
    """Register a server with a table, or change it and keep its key. Raises ValidationError."""
    known = {login_key(server.name): server for server in Server.objects.all()}
    server = known.get(login_key(name)) or Server(name=tidy(name))
    server.service_url = service_url.strip()
    server.language = language or server.language
    server.full_clean(exclude=["last_contact"])
    server.save(update_fields=["service_url", "language"] if server.pk else None)
    set_table(server, return_to.strip(), slug)
    return server


def set_table(server: Server, return_to: str, slug: str = "") -> None:
    """Give the table of that name, or else the server's first, its way back. Adds it if need be."""
    tables = tables_of(server)
    table = (tables.filter(slug=slug) if slug else tables).first()
    table = table or Table(name=TITLE, slug=slug or _free_slug(server), allows_duels=False)
    table.return_to = return_to or table.return_to or HOME
    table.full_clean()
    if return_to and not is_logd_page(return_to):
        raise ValidationError({"return_to": NO_LOGD_PAGE})
    table.save()
    Placement.objects.get_or_create(table=table, server=server)


def _free_slug(server: Server) -> str:
    stem = slugify(server.name)[:40] or "logd"
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if not Table.objects.filter(slug=slug).exists())
