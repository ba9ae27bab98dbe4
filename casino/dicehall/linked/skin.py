"""Draws a page for a LoGD skin, which loads nothing from us."""

import re
from functools import cache, lru_cache
from html import unescape
from pathlib import Path

from django.contrib.staticfiles import finders

from casino.bridge import replies
from wuerfelkrieg.ui import rendering
from wuerfelkrieg.ui.rendering import Screen

GAME_SHEETS = ["wuerfelkrieg/game.css", "dicehall/linked.css"]
CHART_SHEET = "wuerfelkrieg/charts.css"
COLOUR_SHEET = "wuerfelkrieg/colours.css"

# Text is escaped, quotes included, so only our own templates can match these.
_ADDRESS = re.compile(r'(?:href|action)="(wuerfelkrieg\.php[^"#]*)')
_COLOUR = re.compile(r"lc-[\w-]+")


def dress(screen: Screen) -> replies.Screen:
    # LoGD would store the templates' indentation with every page.
    body = " ".join(rendering.render(screen).body.split())
    # From a Latin-1 page, a browser would send the č of a lucky word as "&#269;".
    body = body.replace("<form ", '<form accept-charset="UTF-8" ')
    # Hotkeys are LoGD's and belong to navs, so a button underlines none.
    colours = frozenset(_COLOUR.findall(body)) - {"lc-key"}
    styles = _styles(screen.stylesheets, colours, has_chart='class="chart' in body)
    return replies.Screen(
        title=rendering.TITLE,
        html=f"<style>{styles}</style>{body}",
        navs=[*screen.actions, *screen.navs],
        way_back=screen.way_back,
        links=list(dict.fromkeys(map(unescape, _ADDRESS.findall(body)))),
    )


@lru_cache(maxsize=256)
def _styles(own_sheets: tuple[str, ...], colours: frozenset[str], has_chart: bool) -> str:
    sheets = [*([CHART_SHEET] if has_chart else []), *GAME_SHEETS, *own_sheets]
    used = [rule for rule in _rules(COLOUR_SHEET) if rule[1:].partition("{")[0] in colours]
    return "".join([*(rule for sheet in sheets for rule in _rules(sheet)), *used])


@cache
def _rules(sheet: str) -> list[str]:
    """The sheet's lines in short, since LoGD stores every page that it shows."""
    path = finders.find(sheet)
    assert isinstance(path, str), f"{sheet} is missing"
    css = re.sub(r"/\*.*?\*/", "", Path(path).read_text("utf-8"), flags=re.DOTALL)
    return [re.sub(r" *([{};,]) *|(?<=:) ", r"\1", line.strip()) for line in css.splitlines()]
