import pytest

from marias import money


@pytest.mark.parametrize(
    ("typed", "amount", "currency"),
    [
        ("0,20", 20, ""),
        ("0.20", 20, ""),
        ("0,20 Kč", 20, "Kč"),
        (" 0,2Kč ", 20, "Kč"),
        ("0,20\u00a0Kc\u030c", 20, "Kč"),
        (",5", 50, ""),
        ("0.29", 29, ""),
        ("2", 200, ""),
        ("2,- Kč", 200, "Kč"),
        ("€ 0.05", 5, "€"),
        ("1 000,50", 100050, ""),
    ],
)
def test_money_is_read_as_people_type_it(typed, amount, currency):
    assert money.parse(typed) == (amount, currency)


@pytest.mark.parametrize(
    "typed", ["", "Kč", ",", "-1", "−1", "0,205", "1.000", "1,2,3", "1e3", "NaN", "0 20", "€1 Kč"]
)
def test_what_is_not_plainly_an_amount_is_refused(typed):
    with pytest.raises(ValueError, match=r"amount|currencies"):
        money.parse(typed)


def test_a_currency_has_several_spellings():
    assert money.same_currency("kc", "Kč")
    assert money.same_currency("EUR", "€")
    assert not money.same_currency("€", "Kč")


@pytest.mark.parametrize(
    ("amount", "language", "shown"),
    [(20, "cs", "+0,20 Kč"), (0, "de", "0,00 Kč"), (-123405, "en", "−1 234.05 Kč")],
)
def test_money_is_shown_with_the_decimal_mark_of_the_language(amount, language, shown):
    assert money.show(amount, language, "Kč", signed=True) == shown.replace(" ", "\u00a0")


def test_a_huge_amount_stays_exact():
    assert str(money.as_decimal(10**30 + 1)) == "1" + "0" * 28 + ".01"
