import hashlib
from io import StringIO

from django.core.management import call_command
from django.urls import reverse

from casino.accounts.models import Entry, ImportedAccount, Player

PASSWORD = "nur Alrik weiß es"
MD5 = hashlib.md5(PASSWORD.encode("cp1252")).hexdigest()


def row(login, acctid=1, name="", password=MD5, gold=50, bank=0, locked=0):
    return f"({acctid},'{login}','{name}','{password}',{gold},{bank},{locked})"


def dump_of(*rows, table="accounts"):
    """SQL in which the first row stands on line 2."""
    columns = "acctid, login, name, password, gold, goldinbank, locked"
    return f"INSERT INTO {table} ({columns}) VALUES\n" + ",\n".join(rows) + ";\n"


def import_logd(path, *options, edition="0.9.7"):
    """The lines that the command prints."""
    output = StringIO()
    call_command("import_logd", path, "--edition", edition, *options, stdout=output)
    return output.getvalue().splitlines()


def logs_in(client, name, password):
    client.logout()
    client.post(reverse("login"), {"username": name, "password": password})
    return "_auth_user_id" in client.session


def purses():
    return dict(Player.objects.values_list("username", "gold"))


def everything_stored():
    return [
        list(model.objects.order_by("pk").values()) for model in (Player, Entry, ImportedAccount)
    ]
