import pytest


@pytest.fixture
def account(read):
    """The account in a one-row dump with these SQL literals."""

    def account(preamble=b"", **literals):
        row = {"login": b"'a'", "password": b"''", "gold": b"0", **literals}
        columns, values = ",".join(row).encode(), b",".join(row.values())
        (only,) = read(preamble + b"INSERT INTO accounts (%s) VALUES (%s);" % (columns, values))
        return only

    return account


@pytest.mark.parametrize(
    ("literal", "text"),
    [
        (rb"'a\'b''c\"d\\e\nf\0g\Zh\%'", "a'b'c\"d\\e\nf\0g\x1ah\\%"),
        (b'"a""b\'\'c"', "a\"b''c"),
        (b"_binary 'Abc'", "Abc"),
        (b"_utf8mb4'Abc'", "Abc"),
        (b"0x4AC3B67267", "Jörg"),
        (b"X'4ac3b67267'", "Jörg"),
        (b"UNHEX('41')", "A"),
        (b"007", "007"),
        (b"NULL", ""),
        (b"'NULL'", "NULL"),
    ],
)
def test_text_is_read_in_each_of_its_notations(literal, text, account):
    assert account(name=literal).name == text


@pytest.mark.parametrize(
    ("literal", "gold"),
    [(b"'12'", 12), (b"-3", -3), (b"null", 0), (b"12.90", 12), (b"1e6", 10**6), (b"b'101'", 5)],
)
def test_gold_is_read_in_each_of_its_notations(literal, gold, account):
    assert account(gold=literal).gold == gold


@pytest.mark.parametrize("literal", [b"'viel'", b"1e999999999", b"SLEEP(9)", b"1+1", b"", b"0xF"])
def test_gold_that_is_no_number_is_refused(literal, refusal):
    dump = b"INSERT INTO accounts (login, password, gold) VALUES\n('a', '', %s);" % literal

    assert refusal(dump).startswith(f"line 2: gold is {literal.decode()!r}, which is not a ")


def test_other_columns_may_hold_anything(account):
    assert account(spot=b"ST_GeomFromText(CONCAT('POINT(', 1, ')'), 0)", name=b"'x'").name == "x"


@pytest.mark.parametrize(
    ("locked", "validation", "expected"),
    [
        (b"0", b"''", False),
        (b"2", b"''", True),
        (b"'1'", b"''", True),
        (b"0", b"'x3f'", False),
        (b"0", b"'3f'", True),
        (b"NULL", b"NULL", False),
    ],
)
def test_an_account_is_locked_if_logd_would_not_let_it_in(locked, validation, expected, account):
    assert account(locked=locked, emailvalidation=validation).locked is expected


@pytest.mark.parametrize(
    ("declared", "raw", "text"),
    [
        (b"latin1", "„Šárka“ €".encode("cp1252"), "„Šárka“ €"),
        (b"latin1", "Weiß«".encode("cp1252"), "Weiß«"),  # also valid UTF-8
        (b"latin1", "Jörg Ōda".encode(), "Jörg Ōda"),
        (b"latin1", b"a\x81", "a\x81"),
        (b"utf8", "JÃ¶rg".encode(), "Jörg"),
        (b"utf8", "Weiß«".encode(), "Weiß«"),
        (b"utf8mb4", "竜 🐉".encode(), "竜 🐉"),
        (b"'cp1250'", "Jiří".encode("cp1250"), "Jiří"),
    ],
)
def test_a_name_comes_out_as_its_player_saw_it(declared, raw, text, account):
    assert account(b"SET NAMES %s;" % declared, name=b"'%s'" % raw).name == text
