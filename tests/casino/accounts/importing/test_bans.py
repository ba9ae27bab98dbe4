from datetime import timedelta

import pytest
from django.utils import timezone

from casino.accounts.models import Player
from tests.support.forms import submit

from .support import MD5, PASSWORD, logs_in

ACCOUNTS = """INSERT INTO {prefix}accounts
(acctid, login, password, gold, lastip, uniqueid, emailaddress, banoverride) VALUES
(1, 'Jörg', '', 5, '10.1.2.3', 'abc', 'j@example.org', {override}),
(2, 'Mira', '', 5, '', '', '', 0);
"""


def dump(column, value, expiry="'0000-00-00'", override=0, prefix="", table="bans"):
    ban = f"INSERT INTO {table} ({column}, banexpire) VALUES ('{value}', {expiry});"
    return ACCOUNTS.format(prefix=prefix, override=override) + ban


def locked():
    return list(Player.objects.filter(is_active=False).values_list("username", flat=True))


@pytest.mark.parametrize(
    ("edition", "sql"),
    [
        ("0.9.7", dump("uniqueid", "abc")),
        ("0.9.7", dump("ipfilter", "10.1.")),
        ("1.x", dump("ipfilter", "10.1.2.3", "'0001-01-01 00:00:00'")),
        ("nb", dump("uniqueid", "abc", "'2159-01-01 00:00:00'", prefix="a_", table="a_bans")),
        ("ds", dump("ipfilter", "10.1.2.3")),
        ("ds", dump("loginfilter", "JÖRG")),
        ("ds", dump("mailfilter", "j@example.org")),
    ],
)
def test_a_banned_player_comes_locked_and_is_counted(edition, sql, run):
    summary = run(sql, edition=edition)

    assert locked() == ["Jörg"]
    assert "  1 banned" in summary


@pytest.mark.parametrize(
    ("edition", "sql"),
    [
        ("0.9.7", dump("uniqueid", "abc", "'2007-05-01'")),
        ("0.9.7", dump("uniqueid", "abc", "NULL")),
        ("0.9.7", dump("uniqueid", "abc", override=1)),
        ("0.9.7", dump("ipfilter", "")),
        ("0.9.7", dump("ipfilter", "0.1.2")),
        ("1.x", dump("uniqueid", "abc", prefix="a_", table="b_bans")),
        ("ds", dump("ipfilter", "10.1.")),
    ],
)
def test_a_ban_that_logd_would_not_apply_locks_nobody(edition, sql, run):
    run(sql, edition=edition)

    assert locked() == []


def test_the_report_says_when_a_ban_ends(run):
    summary = run(dump("uniqueid", "abc", "'2999-01-31'"))

    assert "line 3: 'Jörg' (acctid 1) is banned until 2999-01-31 00:00" in summary


def banned_for_two_days(run, locked=0):
    end = timezone.localdate() + timedelta(days=2)
    run(
        "INSERT INTO accounts (login, password, gold, uniqueid, locked)"
        f" VALUES ('Jörg', '{MD5}', 5, 'abc', {locked});"
        f"INSERT INTO bans (uniqueid, banexpire) VALUES ('abc', '{end}');"
    )


@pytest.mark.parametrize("locked", [0, 1])
def test_the_lock_ends_with_the_ban_unless_it_has_another_cause(locked, run, client, monkeypatch):
    banned_for_two_days(run, locked)
    assert not logs_in(client, "Jörg", PASSWORD)

    later = timezone.now() + timedelta(days=2, hours=1)
    monkeypatch.setattr(timezone, "now", lambda: later)

    assert logs_in(client, "Jörg", PASSWORD) is not bool(locked)


def test_an_admin_can_end_a_ban_early(run, client, admin_client):
    banned_for_two_days(run)
    page = f"/admin/accounts/player/{Player.objects.get(username='Jörg').pk}/change/"
    submit(admin_client, page, name="Ritter Jörg")
    assert Player.objects.filter(name="Ritter Jörg").exists()
    assert not logs_in(client, "Jörg", PASSWORD)

    submit(admin_client, page, banned_until="")

    assert logs_in(client, "Jörg", PASSWORD)


def test_bans_that_cannot_be_read_stop_the_import(refusal):
    unnamed = ACCOUNTS.format(prefix="", override=0) + "INSERT INTO bans VALUES ('10.', '');"

    assert "line 5: these rows of 'bans' come before its columns are named" in refusal(unnamed)
    assert "which is not a date" in refusal(dump("uniqueid", "abc", "'bald'"))
