"""Template tags and filters for the site's pages."""

from collections.abc import Sequence

from django import template
from django.urls import get_script_prefix
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from casino.accounts.models import Player
from casino.accounts.top_up import top_up_panel
from casino.places.models import Place
from casino.places.views import way_home
from wuerfelkrieg.formats import colours, jinja, numbers
from wuerfelkrieg.formats.navs import Nav, labels_for
from wuerfelkrieg.formats.text import translated

register = template.Library()
register.filter("grouped", numbers.grouped)
register.filter("coloured", colours.coloured)
register.simple_tag(top_up_panel)


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    """Let a template use a block twice: `{% capture as name %}…{% endcapture %}`."""
    return content


@register.simple_tag
def footer_links() -> str:
    """Link to the places that are ticked for the footer, such as an "Impressum"."""
    places = Place.objects.filter(in_footer=True).order_by("pk").only("name", "slug")
    links = ((one.get_absolute_url(), colours.to_plain(translated(one.name))) for one in places)
    return format_html_join(" ", '<a href="{}">{}</a>', links)


@register.simple_tag
def vitals(player: Player, sign: object = None) -> str:
    draw = jinja.macro("wuerfelkrieg/boxes.html", "vitals")
    return draw(player.display_name, player.gold or 0, sign, get_script_prefix())


@register.simple_tag
def nav_list(navs: Sequence[Nav]) -> str:
    """Draw a page's navs, or one to the casino if it has none."""
    navs = navs or [way_home()]
    labelled = zip(navs, labels_for(navs), strict=True)
    return jinja.macro("wuerfelkrieg/boxes.html", "nav_list")(labelled, get_script_prefix())
