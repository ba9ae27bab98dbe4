"""Wrote data/, with the code of release 1. The files are final; this shows what is in them.

In a checkout of commit 2961f13, once for each database:

    export CASINO_DATA_DIR=$(mktemp -d) CASINO_SECRET_KEY=$(printf 'no secret %s;' {1..5})
    export PYTHONPATH=PATH/TO/tests/support
    [.ci/with-database postgresql|mariadb] python manage.py shell \\
        --command 'import runpy; runpy.run_path("PATH/TO/write_data.py")'
"""

import os
import tempfile
from pathlib import Path

from casino.accounts.purse import LocalPurse
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.test import Client
from dumping import keep_sessions, store

from casino.accounts.models import Player
from casino.accounts.players import anonymise
from casino.places.models import Place
from marias import sheets
from marias.terms import Terms
from tests.marias import evening
from tests.support.game import play_match, start_match
from tests.support.installs import Install
from tests.support.linked import link_server
from tests.support.logd import Host, Visitor
from tests.support.players import PASSWORD, make_player
from wuerfelkrieg import play
from wuerfelkrieg.models import Table

DATA = Path(__file__).with_name("data")
REPORT = "/admin/wuerfelkrieg_records/report/?span=all_time&csv=1"


def furnish():
    cellar = Place.objects.create(slug="keller", name="`4Der Keller 🎲")
    cellar.navs.create(position=1, label="W?Würfeln", address="wuerfelkrieg.php?table=fass")
    Table.objects.create(slug="fass", name="Das Faß", place=cellar, payout_percent=190)
    Table.objects.create(slug="forum", name="Am Forum", return_to="/forum/")

    make_player("Wirtin", is_admin=True)
    moderator = make_player("Büttel")
    moderator.is_staff = True
    moderator.save()
    moderator.user_permissions.add(Permission.objects.get(codename="view_report"))
    rights = Permission.objects.filter(codename__in=["change_player", "view_match"])
    moderator.groups.add(Group.objects.create(name="Aufsicht"))
    moderator.groups.get().permissions.set(rights)


def play_on_the_site():
    """Jörg wins 250, loses 50, and is a round into a match that will pay him 190."""
    player, leaver = make_player("Jörg"), make_player("Cella")
    play_match(player, 250, "PDOPP", word="Klee ☘")
    play_match(player, 50, "OOO")
    play.roll(LocalPurse(player), start_match(player, 100, "OPPP", at="fass"), 1)
    play_match(leaver, 5, "PPP", at="inn")
    anonymise(leaver)
    return player


def play_inside_logd(folder):
    """Kunz wins 250, and is a round into a match that will pay him 200."""
    with Install(folder, **os.environ) as install, Host(folder / "logd").running() as host:
        host.install(link_server(url=install.serve().url), "0.9.7")
        visitor = Visitor(host, login="Kunz", name="`@Jäger `&Kunz")
        visitor.stake(250).press("finish").walk_in().stake(100).press("roll")
        account = visitor.row | {"output": "", "allowednavs": ""}
        return {"dbconnect.php": host.read("dbconnect.php"), "account": account}


def import_players():
    call_command("import_logd", "tests/casino/logd/dumps/samples/097-latin1.sql", edition="0.9.7")
    anonymise(Player.objects.get(username="Krösus"))


def keep_score(owner):
    sheet = sheets.open_sheet(owner, ["Jana", "Petr", "Šárka"], Terms())
    evening.play(sheet)
    evening.play(sheet, "Šárka", red="on")
    sheets.share(sheet, "cs")
    return sheet


def log_in(name):
    client = Client(headers={"Host": "localhost"})
    client.post("/login.php", {"username": name, "password": PASSWORD})
    keep_sessions()
    return client


def write(folder):
    call_command("migrate", verbosity=0)
    furnish()
    sheet = keep_score(play_on_the_site())
    logd = play_inside_logd(folder)
    import_players()
    clients = {name: log_in(name) for name in ("Jörg", "Büttel", "Wirtin")}
    call_command("audit")
    outside = {
        "sessions": {name: client.session.session_key for name, client in clients.items()},
        "logd": logd,
        "sheet_link": f"marias/shared/{sheet.link_key}/",
        "downloads": {
            name: [address, clients[name].get(address).getvalue().decode()]
            for name, address in [("Jörg", f"/marias/{sheet.pk}/score.csv"), ("Büttel", REPORT)]
        },
    }
    store(DATA, outside)


with tempfile.TemporaryDirectory() as name:
    write(Path(name))
