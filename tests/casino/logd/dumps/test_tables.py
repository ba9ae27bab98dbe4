import pytest

from .support import CREATE, INSERT

ONE_TABLE = CREATE + INSERT


def named(name, gold=5):
    return ONE_TABLE.replace(b"accounts", name).replace(b"5", b"%d" % gold)


@pytest.mark.parametrize(
    "name",
    [b"lotgd_accounts", b"logdaccounts", b"ACCOUNTS", "grün_accounts".encode(), b"db.`accounts`"],
)
def test_the_table_may_have_a_prefix(name, read):
    assert [account.login for account in read(named(name))] == ["Alrik"]


def test_tables_that_only_look_alike_are_passed_over(read):
    bank = b"CREATE TABLE bank_accounts (id int); INSERT INTO bank_accounts VALUES (1);"

    accounts = read(bank + named(b"accounts_backup", gold=1) + ONE_TABLE)

    assert [account.gold for account in accounts] == [5]


def test_several_accounts_tables_need_a_choice(read, refusal):
    dump = named(b"a_accounts", gold=1) + named(b"b_accounts", gold=2)

    assert refusal(dump) == (
        "there are several accounts tables: 'a_accounts' (line 1), 'b_accounts' (line 3); "
        "choose one with --table"
    )
    assert [account.gold for account in read(dump, "b_accounts")] == [2]


def test_tables_of_one_name_are_told_apart_by_their_database(read, refusal):
    dump = b"USE `live`;\n" + ONE_TABLE + b"USE test;\n" + named(b"accounts", gold=2)

    assert "'live.accounts' (line 2), 'test.accounts' (line 5)" in refusal(dump, "accounts")
    assert [account.gold for account in read(dump, "test.accounts")] == [2]


def test_a_table_of_another_name_is_offered_and_can_be_chosen(read, refusal):
    dump = b"CREATE TABLE news (id int);\n" + named(b"spieler")

    assert refusal(dump) == (
        "there is no accounts table among 'news' (line 1), 'spieler' (line 2); "
        "with --table you can choose 'spieler' (line 2)"
    )
    assert len(read(dump, "spieler")) == 1


def test_a_chosen_table_must_exist(refusal):
    assert refusal(ONE_TABLE, "acounts").startswith("there is no table 'acounts' among 'accounts'")


def test_a_column_list_is_enough_and_may_differ_between_statements(read):
    dump = b"""INSERT INTO accounts (gold, LOGIN, `password`) VALUES (1, 'a', '');
               INSERT INTO accounts (login, password, locked, gold) VALUES ('b', '', 1, 2);"""

    assert [(a.login, a.gold, a.locked) for a in read(dump)] == [("a", 1, False), ("b", 2, True)]


@pytest.mark.parametrize(
    ("dump", "message"),
    [
        (b"\n" + INSERT, "line 2: the columns of 'accounts' are not named"),
        (INSERT + ONE_TABLE, "line 1: these rows of 'accounts' come before its columns are named"),
        (
            ONE_TABLE + INSERT.replace(b" ", "\N{NO-BREAK SPACE}".encode()),
            r'line 3: expected INSERT INTO, a table and its rows, but found "INSERT\xa0INTO\xa0',
        ),
        (ONE_TABLE + INSERT.replace(b"INTO", b"INTU"), "line 3: expected INSERT INTO, a table"),
        (ONE_TABLE.replace(b"5)", b"/*! 5)"), "line 2: expected a closing bracket, but found '/*!"),
        (CREATE, "line 1: the table 'accounts' has no rows"),
        (ONE_TABLE.replace(b"gold", b"geld"), "line 1: the table 'accounts' has no column gold"),
        (ONE_TABLE * 2, "line 3: the table 'accounts' (line 1) is created a second time"),
        (ONE_TABLE.replace(b"5)", b"5),\n(1)"), "line 3: a row has 1 values for 3 columns"),
        (ONE_TABLE.replace(b"5)", b"5),\n"), "line 3: expected a row, but found the end"),
        (ONE_TABLE.replace(b"5)", b"5"), "line 2: expected a closing bracket"),
        (CREATE + INSERT.replace(b";", b"") + INSERT, "line 3: expected a comma or a semicolon"),
        (CREATE + b"INSERT INTO accounts SELECT 1;", "line 2: expected VALUES, but found 'SELECT"),
        (ONE_TABLE + b"<b>Fatal error</b>", "line 3: expected SQL, but found '<b>Fatal error"),
        (
            ONE_TABLE + b"INSERT INTO accounts (login, password) VALUES ('b', '');",
            "line 3: the table 'accounts' has no column gold",
        ),
    ],
)
def test_a_table_that_cannot_be_read_is_refused_with_cause_and_line(dump, message, refusal):
    assert refusal(dump).startswith(message)
