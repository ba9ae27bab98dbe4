import pytest

from wuerfelkrieg.formats.numbers import grouped, whole_number


def test_gold_is_grouped_from_five_digits_on():
    assert [grouped(number) for number in (1000, -12_345)] == ["1000", "-12.345"]


@pytest.mark.parametrize("text", ["-12345", " −12.345 ", "-12,345", "-12 345", "-12\xa0345"])
def test_a_whole_number_reads_the_same_however_it_is_grouped(text):
    assert whole_number(text) == -12_345


@pytest.mark.parametrize("text", ["", "1.5", "1,50", "1.000,000", "1e3", "1_000", "٣", "9" * 19])
def test_anything_else_is_no_whole_number(text):
    assert whole_number(text) is None
