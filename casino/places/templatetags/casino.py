"""Template tags and filters for the site's pages."""

from collections.abc import Sequence

from django import template
from django.urls import get_script_prefix
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from casino.accounts import panels
from casino.places.models import Place
from casino.places.views import way_home
from wuerfelkrieg.formats import colours, jinja, numbers
from wuerfelkrieg.formats.navs import Nav, labels_for
from wuerfelkrieg.formats.text import translated

register = template.Library()
register.filter("grouped", numbers.grouped)
register.filter("coloured", colours.coloured)
register.simple_tag(panels.vitals)
register.simple_tag(panels.top_up_panel)


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    """Lets a template use a block twice: `{% capture as name %}…{% endcapture %}`."""
    return content


@register.simple_tag
def footer_links() -> str:
    """Link to the places that are ticked for the footer, such as an "Impressum"."""
    places = Place.objects.filter(in_footer=True).order_by("pk").only("name", "slug")
    links = ((one.get_absolute_url(), colours.to_plain(translated(one.name))) for one in places)
    return format_html_join(" ", '<a href="{}">{}</a>', links)


@register.simple_tag
def home_nav() -> str:
    return nav_list([way_home()])


@register.simple_tag
def nav_list(navs: Sequence[Nav]) -> str:
    labelled = zip(navs, labels_for(navs), strict=True)
    return jinja.macro("wuerfelkrieg/boxes.html", "nav_list")(labelled, get_script_prefix())
