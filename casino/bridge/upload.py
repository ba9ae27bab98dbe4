"""The wuerfelkrieg.php that a server's admin uploads, and the navs that lead to it."""

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from casino.bridge.calls import CURRENT_FILE, ENDPOINT
from casino.bridge.models import Server
from casino.bridge.replies import ascii_html, nav_label
from casino.bridge.visit import HOME
from casino.dicehall.models import tables_of
from casino.dicehall.translation_markers import PLAY_LABEL
from wuerfelkrieg.formats import jinja
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.formats.text import translated
from wuerfelkrieg.links import address
from wuerfelkrieg.ui import screens

FILE_NAME = "wuerfelkrieg.php"


def source(server: Server) -> bytes:
    """Plain ASCII, so that no editor or FTP program can spoil it."""
    tables = list(tables_of(server))
    ways_back = {"": tables[0].return_to if tables else HOME}
    ways_back |= {table.slug: table.return_to for table in tables}
    with translation.override(server.language):
        sorry = _("Nobody is at the dice table just now. Your gold is safe: come back in a while.")
        credit = jinja.macro("wuerfelkrieg/boxes.html", "credit")()
        context = {
            "url": _php(f"{server.service_url.rstrip('/')}/{ENDPOINT}"),
            "server": _php(str(server.pk)),
            "ways_back": [(_php(slug), _php(way_back)) for slug, way_back in ways_back.items()],
            "sorry": _php(" ".join(ascii_html(format_html("<p>{}</p>{}", sorry, credit)).split())),
            "retry": _php(nav_label(Nav(_("T?Try again"), FILE_NAME), "ascii")),
            "leave": _php(nav_label(screens.back(HOME), "ascii")),
            "play": _php(nav_label(Nav(translated(PLAY_LABEL), FILE_NAME), "ascii")),
            "version": CURRENT_FILE,
        }
    return render_to_string(f"bridge/{FILE_NAME}", context).encode("ascii")


def nav_lines(server: Server) -> list[tuple[str, str]]:
    """For each table, its way back and the line for that page. The first needs no name."""
    with translation.override(server.language):
        label = translated(PLAY_LABEL)
    return [
        (table.return_to, f'addnav("{label}","{table.address if position else address()}");')
        for position, table in enumerate(tables_of(server))
    ]


def _php(text: str) -> SafeString:
    """A PHP string literal."""
    if text.isascii() and text.isprintable():
        return SafeString("'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'")
    return SafeString('"' + "".join(f"\\x{byte:02x}" for byte in text.encode()) + '"')
