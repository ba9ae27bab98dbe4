import re
from html import unescape

from django.utils.html import strip_tags

from tests.support.game import play_match

WIN, LOSS = "PPP", "OOO"


def play_series(player, results, stake=10, at="casino"):
    """`results` is a letter a match, such as "WWL"."""
    return [play_match(player, stake, WIN if won == "W" else LOSS, at) for won in results]


def navs_on(html):
    """Label and address of each nav on one of our site's pages."""
    navs = re.search(r'<nav class="navs".*?</nav>', html, re.S)[0]
    links = re.findall(r'<a href="/([^"]*)"[^>]*>(.*?)</a>', navs)
    return {re.sub(r"^\(.\) ", "", strip_tags(label)): unescape(to) for to, label in links}


def link_on(html, text):
    found = re.search(rf'<a href="([^"]*)"[^>]*>{text}</a>', html)
    return found and unescape(found[1])


def said(html):
    """The game's words on a page, with single spaces."""
    game = re.search(r'<div class="wk">.*wk-credit', html, re.S)[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", game)).split())
