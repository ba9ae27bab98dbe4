"""Writes and signs the reply to a call, in the form that the uploaded file accepts."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.http import HttpResponse

from casino.bridge import signing
from casino.bridge.calls import Call
from casino.bridge.charsets import percent_encode
from casino.bridge.cursors import Cursor
from casino.bridge.mail import Mail
from wuerfelkrieg.formats import colours
from wuerfelkrieg.formats.navs import Nav, split_label
from wuerfelkrieg.ui.rendering import TITLE

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f`]")
# Some editions print a title or heading unescaped, and fill in {placeholders} around it.
_MARKUP = re.compile(r'[<>"{}`]|&(?! )')
# 1.x and NB-Core use titles and news as sprintf formats. After a backtick, % is a colour.
_FORMAT = re.compile(r"(?<!`)%")
# systemmail() on 0.9.7 and 1.x lets some quotes and backslashes through into its SQL.
_FOR_STORIES = str.maketrans({"'": "’", '"': "”", "\\": None, "<": None, ">": None})


class Page(NamedTuple):
    """A page for LoGD to put in its skin. Its navs may hold colour codes."""

    html: str
    navs: Sequence[Nav]
    # For the uploaded page to offer, should the next call fail.
    way_back: str
    # The addresses that the HTML links or posts to, which LoGD has to allow.
    links: Sequence[str]


def signed(
    call: Call,
    page: Page,
    cursor: Cursor,
    gold: int,
    *,
    news: Sequence[str],
    log: Sequence[str],
    mails: Sequence[Mail],
) -> HttpResponse:
    def story(text: str) -> str:
        return percent_encode(_FORMAT.sub("", text).translate(_FOR_STORIES), call.codec)

    reply = {
        "cursor": str(cursor),
        "gold": gold,
        "title": percent_encode(TITLE, call.codec),
        "html": ascii_html(page.html),
        "navs": [[nav_label(nav, call.codec), nav.url or False] for nav in page.navs],
        "links": page.links,
        "back": page.way_back,
        "news": [story(line) for line in news],
        "log": [percent_encode(_bare(line), call.codec) for line in log],
        "mails": [[mail.acctid, story(mail.subject), story(mail.body)] for mail in mails],
    }
    body = json.dumps(reply, separators=(",", ":")).encode("ascii")
    signature = signing.sign_reply(call.server.key, call.signature, body)
    return HttpResponse(body, "application/json", headers={signing.HEADER: signature})


def ascii_html(html: str) -> str:
    """Return the HTML as ASCII, which is right in any charset, and without backticks."""
    return _UNPRINTABLE.sub(_entity, html).encode("ascii", "xmlcharrefreplace").decode()


def nav_label(nav: Nav, codec: str) -> str:
    return _label(nav.label, bool(nav.url), codec)


@lru_cache(maxsize=512)
def _label(written: str, is_link: bool, codec: str) -> str:
    if not is_link:
        # 1.x and NB-Core escape a heading whatever its raw flag says.
        return percent_encode(_bare(written), codec)
    key, label = split_label(written)
    # Numeric entities only: 0.9.7 would underline the hotkey "u" inside "&uuml;".
    text = ascii_html(colours.to_plain(label).replace("&", "&#38;").replace("<", "&#60;"))
    text = re.sub("[>\"'{}%]", _entity, text)
    # LoGD looks for the letter in the case given, and else puts "(E)" in front.
    key = key if key in text or key.swapcase() not in text else key.swapcase()
    wish = f"{key}?" if key.isascii() and key.isalnum() else ""
    return percent_encode(wish + text, codec)


def _entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"


def _bare(text: str) -> str:
    return _MARKUP.sub("", colours.to_plain(text)).replace("%", "")
