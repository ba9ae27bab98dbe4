import re
from html import unescape

from django.utils.html import strip_tags

from casino.accounts.models import Player
from casino.bridge.models import Identity, Server
from tests.support.game import play_match
from wuerfelkrieg import play, seeds
from wuerfelkrieg.models import Table

WIN, LOSS = "PPP", "OOO"


def play_series(player, results, stake=10, at="casino"):
    """`results` is a letter a match, such as "WWL"."""
    return [play_match(player, stake, WIN if won == "W" else LOSS, at) for won in results]


class DeepPurse:
    """A linked player's purse that covers every stake."""

    gold = 10**6

    def __init__(self, name, server_name):
        server, _ = Server.objects.get_or_create(name=server_name)
        self.table, _ = Table.objects.get_or_create(
            server=server, slug=server_name, return_to="inn.php"
        )
        self.server_id = server.pk
        self.player = Player.objects.create(username=f"{name}@{server_name}", name=name, gold=None)
        Identity.objects.create(player=self.player, server=server, acctid=self.player.pk)

    def check_stake(self, stake, payout):
        pass

    def has_paid(self, entry_number):
        return True

    def stake(self, amount, seed_hash=None):
        return play.stake(self, self.table, amount, seed_hash or seeds.next_hash(self.player))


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
