"""Wrote data/site/. The files are final; this shows what is in them.

It ran as ../release_1/write_data.py did, but in a checkout of commit 6dbf81b.
"""

import os
import tempfile
from dataclasses import asdict
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.test import Client
from dumping import keep_sessions, store

from casino.accounts.players import anonymise
from casino.dicehall.models import Placement
from casino.dicehall.purses import LedgerPurse
from marias import sheets
from marias.terms import Terms
from tests.casino.dicehall.linked import test_duels as linked
from tests.marias import evening
from tests.support.game import challenge, play_duel, play_match, start_match, table, take
from tests.support.installs import Install
from tests.support.linked import LOSS, Guest, link_server
from tests.support.logd import Host, Visitor
from tests.support.players import PASSWORD, make_player
from wuerfelkrieg import duels, play
from wuerfelkrieg.models import Duel

REPORT = "/admin/wuerfelkrieg_records/report/?span=all_time&csv=1"


def play_on_the_site():
    """Jörg wins 250, and is a round into a match that will pay him 200."""
    player = make_player("Jörg")
    play_match(player, 250, "PDOPP", word="Klee ☘")
    play.roll(LedgerPurse(player), start_match(player, 100, "OPPP"), 1)
    sheet = sheets.open_sheet(player, ["Jana", "Petr", "Šárka"], Terms())
    evening.play(sheet, "Šárka", red="on")
    sheets.share(sheet, "cs")
    return sheet


def duel_on_the_site():
    """Berta has 440 left. Curt will lose her open challenge, and Dora the duel under way."""
    berta, curt, dora, egon = map(make_player, ["Berta", "Curt", "Dora", "Egon"])
    play_duel(berta, curt, LOSS)
    play_duel(egon, dora, LOSS)
    anonymise(egon)
    for state in ("withdrawn", "declined", "expired", "void"):
        duels.give_back(challenge(berta, 10, rival=curt), Duel.State(state))
    challenge(berta, 10, LOSS)
    challenge(berta, 50, rival=curt)
    under_way = challenge(berta, 100, "POOO", words=("Hufeisen", "Klee ☘"))
    play.roll(LedgerPurse(dora), take(dora, under_way, "Klee ☘"), 1)


def play_inside_logd(folder):
    """Kunz is a round into a match that will pay him 200. Anna has won a duel while away, and
    Šárka has staked on a challenge that only her next click can post."""
    with Install(folder, **os.environ) as install, Host(folder / "logd").running() as host:
        server = link_server(url=install.serve().url)
        table("eulenfels", allows_duels=True)
        Placement.objects.filter(server=server).update(gold_a_level=1000)
        host.install(server, "0.9.7")
        visitor = Visitor(host, login="Kunz", name="`@Jäger `&Kunz")
        visitor.stake(250).press("finish").walk_in().stake(100).press("roll")
        account = visitor.row | {"output": "", "allowednavs": ""}
        logd = {"dbconnect.php": host.read("dbconnect.php"), "account": account}
    anna, sarka = (
        Guest(server, acctid=acctid, login=login, name=f"`%{login}", extras={"file": 2})
        for acctid, login in [(2, "Anna"), (3, "Šárka")]
    )
    linked.post(anna, LOSS, rival="Šárka")
    linked.answer(sarka)
    sarka.finish()
    linked.stake(sarka)
    return logd, {guest.account.login: asdict(guest.account) for guest in (anna, sarka)}


def write(folder):
    settings.ALLOWED_HOSTS.append("testserver")
    call_command("migrate", verbosity=0)
    make_player("Wirtin", is_admin=True)
    sheet = play_on_the_site()
    duel_on_the_site()
    logd, guests = play_inside_logd(folder)
    call_command("import_logd", "tests/casino/logd/dumps/samples/097-latin1.sql", edition="0.9.7")
    clients = {name: Client() for name in ("Jörg", "Berta", "Curt", "Dora", "Wirtin")}
    for name, client in clients.items():
        client.post("/login.php", {"username": name, "password": PASSWORD})
    keep_sessions()
    call_command("audit")
    outside = {
        "sessions": {name: client.session.session_key for name, client in clients.items()},
        "logd": logd,
        "guests": guests,
        "sheet_link": f"marias/shared/{sheet.link_key}/",
        "downloads": {
            name: [address, clients[name].get(address).getvalue().decode()]
            for name, address in [("Jörg", f"/marias/{sheet.pk}/score.csv"), ("Wirtin", REPORT)]
        },
    }
    store(Path(__file__).with_name("data") / "site", outside)


with tempfile.TemporaryDirectory() as name:
    write(Path(name))
