"""`Screen`, which says what a page shows, and its rendering to the same HTML for every host."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from wuerfelkrieg import links
from wuerfelkrieg.duels import name_of
from wuerfelkrieg.formats import jinja
from wuerfelkrieg.formats.navs import Label, Nav, labels_for
from wuerfelkrieg.models import Table

TITLE = "Würfelkrieg"


class Sign(NamedTuple):
    """The link "Duels (1)" beside name and gold, while challenges or results wait."""

    waiting: int
    url: str


@dataclass
class Screen:
    # The template's path under jinja2/wuerfelkrieg/.
    template: str
    # The address at which a GET shows this screen again.
    address: str
    context: dict[str, Any] = field(default_factory=dict)
    navs: Sequence[Nav] = ()
    way_back: str = ""
    # Buttons that need no form's fields, such as "Würfeln".
    actions: Sequence[Nav] = ()
    # The labels of the page's other buttons, which share the hotkeys with actions and navs.
    buttons: Sequence[str] = ()
    notice: str = ""
    # Static files that it needs besides game.css.
    stylesheets: tuple[str, ...] = ()
    # The purse covers no stake at this table.
    is_short_of_gold: bool = False
    has_gold_in_challenge: bool = False
    sign: Sign | None = None
    # The visit named a table or a match that this player does not have.
    is_not_found: bool = False
    # Where the player stands, if between matches.
    table: Table | None = None
    # The numbers of the duels whose results it shows, joined by "-".
    seen: str = ""

    def onward(self, url: str) -> str:
        """Add the duel results that this page shows to a link, so that a click marks them read."""
        is_ours = self.seen and url.startswith(f"{links.address()}?")
        return f"{url}&seen={self.seen}" if is_ours else url


class Rendered(NamedTuple):
    body: SafeString
    navs: tuple[tuple[Nav, Label], ...]


def render(screen: Screen, token: str = "", advice: str = "") -> Rendered:
    """Render a screen. The host may add a hidden field for every form, and advice on gold."""
    buttons = [*screen.actions, *(Nav(label, screen.address) for label in screen.buttons)]
    labels = labels_for([*buttons, *screen.navs])
    body = jinja.render(
        f"wuerfelkrieg/{screen.template}",
        screen=screen,
        buttons=labels[: len(buttons)],
        token=token,
        advice=advice,
        address=lambda **query: screen.onward(links.address(**query)),
        name_of=name_of,
        **screen.context,
    )
    return Rendered(body, tuple(zip(screen.navs, labels[len(buttons) :], strict=True)))
