"""The wuerfelkrieg.php that a server's admin uploads, and the lines that go with it."""

import re
from hashlib import sha256
from importlib.resources import files

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import strip_tags
from django.utils.translation import gettext as _

from casino.bridge.calls import HOME
from casino.bridge.models import Server
from casino.bridge.replies import ascii_html, nav_label
from casino.bridge.signing import ENDPOINT
from casino.dicehall.models import tables_of
from casino.dicehall.navs import PLAY_LABEL
from wuerfelkrieg.formats import jinja
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.formats.text import translated
from wuerfelkrieg.links import address
from wuerfelkrieg.ui import screens

FILE_NAME = "wuerfelkrieg.php"

_SETTINGS = re.compile(r"(?<=// Settings begin\n).*(?=        // Settings end\n)", re.DOTALL)


def source(server: Server) -> bytes:
    """Return the file with the server's settings, in ASCII, which no FTP program can spoil."""
    block = f"{_settings(server)}        'stamp' => '{stamp(server)}',\n"
    page = files("casino.bridge").joinpath(FILE_NAME).read_text("ascii")
    return _SETTINGS.sub(lambda _example: block, page).encode("ascii")


def stamp(server: Server) -> str:
    """Return a hash of the settings. The file sends it, which shows whether it is up to date."""
    return sha256(_settings(server).encode()).hexdigest()[:8]


def key_line(server: Server) -> str:
    """Return the key's line for dbconnect.php. It may run twice, as it does on NB-Core."""
    return f"defined('WUERFELKRIEG_KEY') or define('WUERFELKRIEG_KEY', {_php(server.key)});"


def steps(server: Server) -> str:
    """Return the install steps for the server's admin, in the server's language."""
    tables = list(tables_of(server).select_related("placement"))
    pages = _php(", ".join(dict.fromkeys([*(table.return_to for table in tables), HOME])))
    context = {"key": key_line(server), "pages": pages, "navs": nav_lines(server), "tables": tables}
    with translation.override(server.language):
        return render_to_string("bridge/steps.txt", context).strip()


def nav_lines(server: Server) -> list[tuple[str, str]]:
    """Return each table's way back, and the `addnav` line to put into that page."""
    with translation.override(server.language):
        label = translated(PLAY_LABEL)
    return [
        (table.return_to, f'addnav("{label}","{table.address if position else address()}");')
        for position, table in enumerate(tables_of(server))
    ]


def _settings(server: Server) -> str:
    tables = list(tables_of(server))
    ways_back = {"": tables[0].return_to if tables else HOME}
    ways_back |= {table.slug: table.return_to for table in tables}
    with translation.override(server.language):
        sorry = _("Nobody is at the dice table just now. Your gold is safe: come back in a while.")
        credit = strip_tags(jinja.macro("wuerfelkrieg/boxes.html", "credit")())
        texts = {
            "url": f"{server.service_url.rstrip('/')}/{ENDPOINT}",
            "server": str(server.pk),
            "sorry": ascii_html(sorry),
            "credit": ascii_html(" ".join(credit.split())),
            "cause": ascii_html(_("Only admins see the cause:")),
            "retry": nav_label(Nav(_("T?Try again"), FILE_NAME), "ascii"),
            "leave": nav_label(screens.back(HOME), "ascii"),
            "manage": nav_label(Nav(_("N?Manage the table"), FILE_NAME), "ascii"),
            # The module's nav and settings. LoGD splits a setting at commas.
            "play": nav_label(Nav(translated(PLAY_LABEL), FILE_NAME), "ascii"),
            "place": ascii_html(_("Where the table stands")),
            "inn": ascii_html(_("Inn")),
            "darkhorsegame": ascii_html(_("Dark Horse Tavern")),
            "village": ascii_html(_("Village")),
            "table": ascii_html(_("Short name of the table (empty for the first)")),
        }
    pairs = ", ".join(f"{_php(slug)} => {_php(page)}" for slug, page in ways_back.items())
    values = {name: _php(text) for name, text in texts.items()} | {"back": f"array({pairs})"}
    return "".join(f"        '{name}' => {value},\n" for name, value in values.items())


def _php(text: str) -> str:
    """Return the text as a PHP string literal."""
    if text.isascii() and text.isprintable():
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
    return '"' + "".join(f"\\x{byte:02x}" for byte in text.encode()) + '"'
