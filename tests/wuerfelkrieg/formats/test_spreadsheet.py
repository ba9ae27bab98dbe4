from datetime import UTC, datetime
from decimal import Decimal

import pytest

from wuerfelkrieg.formats.spreadsheet import csv_download


def written(*row):
    return csv_download("a.csv", [row]).content.decode()


def test_a_row_is_written_as_german_and_czech_excel_read_it():
    noon = datetime(2026, 7, 1, 10, tzinfo=UTC)
    row = written("Jiří; Jörg", -5, Decimal("-0.20"), noon, None)
    assert row == '\ufeff"Jiří; Jörg";-5;-0,20;2026-07-01 12:00;\r\n'


@pytest.mark.parametrize("name", ["=1+1", "+49", "-x", "@SUM(A1)", " =A1", "\t1", "1.2."])
def test_a_name_that_looks_like_a_formula_or_a_date_stays_text(name):
    assert written(name) == f"\ufeff'{name}\r\n"
