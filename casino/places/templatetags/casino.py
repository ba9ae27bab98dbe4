"""What the site's templates, and the games', may use."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from casino.accounts import panels
from casino.places.home import way_home
from wuerfelkrieg.formats import colours, numbers
from wuerfelkrieg.formats.addresses import on_this_site
from wuerfelkrieg.formats.navs import Label, Nav, labels_for

register = template.Library()
register.filter("grouped", numbers.grouped)
register.filter("plain", colours.to_plain)
register.filter("on_this_site", on_this_site)
register.simple_tag(panels.vitals)
register.simple_tag(panels.top_up_panel)


@register.filter
def coloured(text: str) -> SafeString:
    # Nobody carries a weapon here, but a text may still ask for it.
    return colours.to_html(text, weapon=_("bare fists") if "`w" in text else "")


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    """Lets a template use a block twice: `{% capture as name %}…{% endcapture %}`."""
    return content


@register.simple_tag
def home_nav() -> SafeString:
    return nav_list([way_home()])


@register.simple_tag
def nav_list(navs: Sequence[Nav], labels: Sequence[Label] | None = None) -> SafeString:
    """Pass `labels` where the navs share the page's hotkeys with buttons."""
    pairs = zip(navs, labels or labels_for(navs), strict=True)
    return SafeString("".join(_nav(nav, label) for nav, label in pairs))


def _nav(nav: Nav, label: Label) -> SafeString:
    if not nav.url:
        return format_html("<h2>{}</h2>", label.html)
    link = '<a href="{}" data-key="{}">{}</a>'
    return format_html(link, on_this_site(nav.url), label.key, label.html)
