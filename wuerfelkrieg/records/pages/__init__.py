"""The players' pages: `op`s of the game's flow that only read."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from wuerfelkrieg import pages, play, tables
from wuerfelkrieg.addresses import address
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.models import Table
from wuerfelkrieg.page import Page, Visit
from wuerfelkrieg.records import navs
from wuerfelkrieg.records.pages import check, fame, luck, matches, rules
from wuerfelkrieg.records.pages.reading import Reading

STYLESHEET = "wuerfelkrieg/records.css"
OPS: dict[str, Callable[[Visit, Table], Reading]] = {
    "rules": rules.read,
    "check": check.read,
    "matches": matches.read,
    "luck": luck.read,
    "fame": fame.read,
}


def respond(visit: Visit, op: str) -> Page | None:
    """None if the game has to speak first: of an open match, or of a table that is not there."""
    match = play.open_match(visit.purse.player)
    table = match.current_table if match else tables.visited(visit)
    if table is None or (match and op != "rules"):
        return None
    if match:
        way_back = match.way_back
        ways = [Nav(_("T?To the match"), match.address)]
    else:
        way_back = table.way_back
        to_table = Nav(_("T?To the table"), table.address)
        ways = [to_table, pages.back(way_back), *navs.at_table(table.slug)]
    reading = OPS[op](visit, table)
    return Page(
        address=address(op=op, table=table.slug, **reading.query),
        content=reading.content,
        navs=ways,
        way_back=way_back,
        inquiry=reading.inquiry,
        details=reading.details,
        notice=reading.notice,
        is_not_found=reading.is_not_found,
        stylesheets=(STYLESHEET,),
    )
