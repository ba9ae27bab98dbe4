"""Draws a page for a LoGD skin, which loads nothing from us."""

import re
from functools import cache, lru_cache
from html import escape, unescape
from pathlib import Path

from django.contrib.staticfiles import finders

from casino.bridge import replies
from casino.bridge.calls import Call
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.ui import rendering
from wuerfelkrieg.ui.rendering import Screen

SHEETS = [f"wuerfelkrieg/{name}.css" for name in ("colours", "charts", "game")]
OWN_SHEET = "bridge/linked.css"
PAGE, MODULE = "wuerfelkrieg.php", "runmodule.php?module=wuerfelkrieg"

# Text is escaped, quotes included, so only our own templates can match these.
_ADDRESS = re.compile(r'(href|action)="(wuerfelkrieg\.php[^"#]*)')
_CLASSES = re.compile(r'class="([^"]*)')
_NEEDED_CLASS = re.compile(r"(?<!:not\()\.([a-z][\w-]*)")


def draw(screen: Screen, call: Call) -> replies.Page:
    """Render the screen with its own styles, and with addresses that the server allows."""
    # LoGD would store the templates' indentation with every page.
    body = " ".join(filter(None, map(str.strip, rendering.render(screen).body.split("\n"))))
    # From a Latin-1 page, a browser would send the č of a lucky word as "&#269;".
    body = body.replace("<form ", '<form accept-charset="UTF-8" ').replace("{", "&#123;")
    styles = _styles(screen.stylesheets, frozenset(" ".join(_CLASSES.findall(body)).split()))
    home = call.module_home or call.allowed(screen.way_back)
    navs = [
        Nav(label, home if url and url == screen.way_back else url)
        for label, url in [*screen.actions, *screen.navs]
    ]
    links = list(dict.fromkeys(unescape(url) for _attribute, url in _ADDRESS.findall(body)))
    if call.module_home:
        body = _ADDRESS.sub(lambda at: f'{at[1]}="{escape(_in_module(unescape(at[2])))}', body)
        navs = [Nav(label, _in_module(url)) for label, url in navs]
        links = list(map(_in_module, links))
    html = f"<style>{styles}</style>{body}"
    return replies.Page(html, navs, home, links)


def _in_module(address: str) -> str:
    page, _mark, query = address.partition("?")
    return f"{MODULE}&{query}".rstrip("&") if page == PAGE else address


@lru_cache(maxsize=512)
def _styles(more_sheets: tuple[str, ...], classes: frozenset[str]) -> str:
    """Return only those CSS rules that a page with these classes can use."""

    def can_apply(rule: str) -> bool:
        selectors = rule.partition("{")[0].split(",")
        return any(classes.issuperset(_NEEDED_CLASS.findall(each)) for each in selectors)

    rules = [rule for sheet in (*SHEETS, OWN_SHEET, *more_sheets) for rule in _rules(sheet)]
    # A share of the skin's own text colour keeps a white or yellow name legible on white.
    blended = [
        f".wk .{name}{{color:color-mix(in srgb,#{name[3:]} 62%,currentColor)}}"
        for name in sorted(classes)
        if re.fullmatch("lc-[0-9a-f]{6}", name)
    ]
    return "".join([*filter(can_apply, rules), *blended])


@cache
def _rules(sheet: str) -> list[str]:
    """Return the sheet's lines without comments and spaces, since LoGD stores every page."""
    css = Path(str(finders.find(sheet))).read_text("utf-8")
    lines = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL).splitlines()
    return [re.sub(r" *([{};,]) *|(?<=:) ", r"\1", line.strip()) for line in lines]
