import pytest

from casino.logd.dumps import read_accounts

from .support import SAMPLES, sample_accounts, without_lines

TOOLS = ["097-latin1.sql", "mysql-5.7.sql", "mysql-8.0.sql", "phpmyadmin-5.2.sql"]


def test_a_dump_gives_each_account_with_its_line():
    accounts = read_accounts(SAMPLES / "097-latin1.sql")

    assert [(a.line, a.acctid, a.login, a.name, a.gold, a.gold_in_bank) for a in accounts] == [
        (55, 1, "Alrik", "`^Ritter `@Alrik`0", 1250, 300),
        (56, 2, "Jörg", "`$Bauernjunge `bJörg", 50, 0),
        (57, 3, "Mira Nebel", "Magd <Mira> & 'Nebel'`", 0, -200),
        (58, 4, "Krösus", "`QKönig Krösus", 4294967295, 0),
        (59, 5, "Gesperrt", "Knecht Gesperrt", 77, 0),
        (60, 6, "Obrigkeit", "`%Gott Obrigkeit", 10, 5),
    ]
    assert [account.login for account in accounts if account.locked] == ["Gesperrt"]
    assert accounts[0].password_hash == "e8636ea013e682faf61f56ce1cb1ab5c"


@pytest.mark.parametrize("name", [*TOOLS[1:], "phpmyadmin-5.2-utf16.sql", "phpmyadmin-5.2.sql.zip"])
def test_the_other_tools_dumps_give_the_same_accounts(name):
    assert without_lines(read_accounts(SAMPLES / name)) == sample_accounts()


@pytest.mark.parametrize("name", TOOLS)
def test_a_dump_is_refused_whichever_line_it_is_cut_after(name, refusal):
    lines = (SAMPLES / name).read_bytes().splitlines(keepends=True)
    first = next(number for number, line in enumerate(lines) if line.startswith(b"CREATE TABLE"))
    last = next(number for number, line in enumerate(lines) if b"CLIENT=@OLD_" in line)

    for count in range(first, last + 1):
        assert "the file is cut off" in refusal(b"".join(lines[:count]))


def test_a_dump_cut_between_statements_names_its_last_line_and_what_is_missing(refusal):
    lines = (SAMPLES / "ds.sql").read_bytes().splitlines(keepends=True)

    assert refusal(b"".join(lines[:56])) == (
        "line 56: the file is cut off: it ends here, without the 'ENABLE KEYS' "
        "that line 53 calls for"
    )


def test_an_old_phpmyadmin_dump_needs_no_ending(read):
    dump = """-- phpMyAdmin SQL Dump
-- version 3.2.4
SET SQL_MODE="NO_AUTO_VALUE_ON_ZERO";
/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET NAMES utf8 */;
-- Tabellenstruktur für Tabelle `accounts`
CREATE TABLE IF NOT EXISTS `accounts` (
  `login` varchar(50) collate latin1_german1_ci NOT NULL default '',
  `password` varchar(32) NOT NULL default '',
  `gold` int(11) unsigned NOT NULL default '0'
) ENGINE=MyISAM  DEFAULT CHARSET=latin1 AUTO_INCREMENT=3 ;
INSERT INTO `accounts` VALUES('D''Jörg', '', 7);
"""

    assert [(account.login, account.gold) for account in read(dump.encode())] == [("D'Jörg", 7)]
