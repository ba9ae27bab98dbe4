"""Writes CSV for German and Czech Excel: UTF-8 with a BOM, semicolons, decimal commas."""

import csv
from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

Cell = str | int | Decimal | date | None


def csv_download(filename: str, rows: Iterable[Iterable[Cell]]) -> HttpResponse:
    """Return the rows as a CSV file. Every `str` stays text, so pass numbers and dates as such."""
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    csv.writer(response, delimiter=";").writerows(map(_written, row) for row in rows)
    return response


def _written(cell: Cell) -> str:
    match cell:
        case None:
            return ""
        case datetime():
            return f"{timezone.localtime(cell):%Y-%m-%d %H:%M}"
        case Decimal():
            return f"{cell:f}".replace(".", ",")
        case str() if _would_be_computed(cell):
            return "'" + cell
        case _:
            return str(cell)


def _would_be_computed(text: str) -> bool:
    """Tell whether a spreadsheet might read the text as a formula, a number or a date."""
    first = text.lstrip()[:1]
    return first.isdigit() or first in set("=+-@＝＋－＠") or text.startswith(("\t", "\r"))
