"""The rows of a sheet's CSV. Each player has a column, which sums to their balance."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from wuerfelkrieg.formats.spreadsheet import Cell

from .models import Sheet
from .money import as_decimal
from .score import Score


def rows(sheet: Sheet) -> Iterator[list[Cell]]:
    score = Score(sheet)
    headings = [
        pgettext("marias", "No."),
        pgettext("marias", "Time"),
        pgettext("marias", "Declarer"),
        pgettext("marias", "Sits out"),
        pgettext("marias", "Contract"),
        pgettext("marias", "Result"),
        pgettext("marias", "Currency"),
    ]
    yield [*headings, *(player.name for player in score.players)]
    for row in score.rows(sheet.entries.all()):
        declarer, sitter = (row.lineup.declarer, row.lineup.sitter) if row.number else (None, None)
        yield [
            row.number,
            row.entry.recorded,
            declarer.name if declarer else None,
            sitter.name if sitter else None,
            row.wording.contract,
            row.wording.outcome,
            sheet.currency,
            *map(as_decimal, row.changes.values()),
        ]
    blank = [None] * (len(headings) - 2)
    yield [_("Together"), *blank, sheet.currency, *map(as_decimal, score.balances.values())]
