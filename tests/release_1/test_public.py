"""The names that release 1 made public, or stored in migrations and sessions."""

from pkgutil import resolve_name

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import resolve


@pytest.mark.parametrize(
    "path",
    [
        "casino.accounts.backends:PlayerBackend",
        "casino.wsgi:application",
        "marias.settlement:Deal.from_dict",
        "marias.settlement:Refused",
        "marias.settlement:Rules.from_dict",
        "marias.settlement:settle",
        "wuerfelkrieg.dice:throws",
        "wuerfelkrieg.models.table:validate_stakes",
        "wuerfelkrieg.rules:Verdict",
        "wuerfelkrieg.rules:judge",
    ],
)
def test_an_import_path_stays(path):
    assert callable(resolve_name(path))


@pytest.mark.parametrize(
    "line",
    [
        "serve --host 127.0.0.1 --port 8001 --workers 3",
        "audit",
        "recount",
        "backup monday.sqlite3",
        "restore monday.sqlite3",
        "after_restore",
        "link_logd Burg --url http://localhost --return-to a.php --out . --table t --language cs",
        "import_logd dump.sql --edition 1.x --table accounts --dry-run",
    ],
)
def test_a_command_still_takes_its_options(line):
    name, *words = line.split()
    parser = load_command_class(get_commands()[name], name).create_parser("manage.py", name)
    assert parser.parse_known_args(words)[1] == []


def test_no_address_has_fallen_to_the_places():
    pages = ["wuerfelkrieg.php", "create.php", "login.php", "admin/", "healthz", "marias/"]
    assert "place" not in {resolve(f"/{page}").url_name for page in [*pages, "marias/calculator/"]}
