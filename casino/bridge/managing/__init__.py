"""The pages of a server's own admins, inside LoGD. Every query starts from the call's server."""

from dataclasses import replace

from django.utils.translation import gettext as _

from casino.bridge.managing import petitions, tables
from casino.bridge.visit import LinkedVisit
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.links import address
from wuerfelkrieg.ui import screens
from wuerfelkrieg.ui.rendering import Screen

PAGES = {
    "manage": tables.manage,
    # No link names this one, or another site could guess its address.
    "save": tables.manage,
    "petition": petitions.look_up,
    "calloff": petitions.call_off,
    "hide": petitions.hide,
    "show": petitions.hide,
}


def respond(visit: LinkedVisit) -> Screen:
    if not (table := visit.table):
        return screens.dead_end(visit.home, _("There is no such table here."))
    screen = PAGES[visit.fields["op"]](visit, table)
    way_back = visit.way_back(table)
    return replace(
        screen,
        navs=[Nav(_("T?To the table"), table.address), screens.back(way_back)],
        way_back=way_back,
        stylesheets=("wuerfelkrieg/records.css",),
    )


def navs(screen: Screen) -> list[Nav]:
    query = {"table": table.slug} if (table := screen.context.get("table")) else {}
    return [Nav(_("For admins")), Nav(_("N?Manage the table"), address(op="manage", **query))]
