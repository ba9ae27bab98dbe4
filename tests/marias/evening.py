"""Playing deals on a sheet, as its form would send them."""

import html
from uuid import uuid4

from django.urls import reverse
from django.utils.html import strip_tags

from marias import sheets
from marias.forms.deal import TableDealForm
from marias.score import Score
from marias.turns import next_table

RULES = {"rules-preset": "classic", "rules-base": "0,20", "rules-currency": "Kč"}


def answers(sheet, declarer="Jana", sitter=None, **more):
    ids = dict(sheet.players.values_list("name", "pk"))
    roles = {"declarer": ids[declarer]} | ({"sitter": ids[sitter]} if sitter else {})
    return {"key": uuid4(), "bid": "game", "points": "60"} | roles | more


def play(sheet, declarer="Jana", sitter=None, **more):
    """Without more, the declarer wins a plain game."""
    sent = answers(sheet, declarer, sitter, **more)
    form = TableDealForm(sent, terms=sheet.terms, table=next_table(sheet))
    assert form.is_valid(), form.errors
    sheets.record_deal(sheet, sent["key"], form.lineup, form.bill)
    return sheet.entries.last()


def totals(sheet):
    return {player.name: total for player, total in Score(sheet).balances.items()}


def url(name, *args):
    return reverse(f"marias:{name}", args=args)


def text(response):
    return " ".join(html.unescape(strip_tags(response.text)).split())
