"""Playing deals on a sheet, as its form would send them."""

import html
import re
from uuid import uuid4

from django.urls import reverse
from django.utils.html import strip_tags

from marias import sheets
from marias.forms.deal import TableDealForm
from marias.score import Score
from marias.turns import next_table

RULES = {"rules-preset": "classic", "rules-base": "0,20", "rules-currency": "Kč"}


def answers(sheet, declarer="Jana", sitter=None, **more):
    roles = {"declarer": ids(sheet)[declarer]} | ({"sitter": ids(sheet)[sitter]} if sitter else {})
    return {"key": uuid4(), "bid": "game", "points": "60"} | roles | more


def play(sheet, declarer="Jana", sitter=None, **more):
    """Without more, the declarer wins a plain game."""
    sent = answers(sheet, declarer, sitter, **more)
    form = TableDealForm(sent, terms=sheet.terms, table=next_table(sheet))
    assert form.is_valid(), form.errors
    sheets.record(sheet, sent["key"], form.booking)
    return sheet.entries.last()


def opened(client, address):
    """The hidden fields of the form on a page, as it is now."""
    return hidden(client.get(address))


def hidden(page):
    return dict(re.findall(r'name="(key|seen|last_arrival)" value="([^"]*)"', page.text))


def ids(sheet):
    return dict(sheet.players.values_list("name", "pk"))


def names(*typed):
    return {f"name_{seat}": name for seat, name in enumerate(typed)}


def seat(sheet, *typed):
    known = {player.name: player for player in sheet.players.all()}
    sheets.seat_players(sheet, [sheets.Seat(name, known.get(name)) for name in typed])


def totals(sheet):
    return {player.name: total for player, total in Score(sheet).balances.items()}


def url(name, *args):
    return reverse(f"marias:{name}", args=args)


def text(response):
    return " ".join(html.unescape(strip_tags(response.text)).split())
