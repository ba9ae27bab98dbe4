import stat

import pytest
from django.db import DatabaseError, connection

from casino.config import environment
from casino.config.database import is_a_missing_table
from casino.config.public_url import PublicUrl
from tests.support.programs import require
from tests.support.visitors import Visitor


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CASINO_PUBLIC_URL", "example.org/casino"),
        ("CASINO_TRUSTED_PROXIES", "127.0.0.1, nginx"),
        ("CASINO_SIGN_UPS_PER_HOUR", "-1"),
        ("CASINO_TIME_ZONE", "Europe"),
        ("CASINO_DEBUG", "maybe"),
        ("CASINO_SECRET_KEY", "hunter2"),
        ("CASINO_DATA_DIR", __file__),
        ("DATABASE_URL", "oracle://casino:hunter2@127.0.0.1/casino"),
        ("DATABASE_URL", "postgres://casino:hunter2/x@127.0.0.1/casino"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("DATABASE_URL", "sqlite:///casino.sqlite3?sslmode=require"),
        ("DATABASE_URL", "mariadb://casino:hunter2@127.0.0.1/casino?sslmode=perhaps"),
        ("DATABASE_URL", "mariadb://casino:hunter2@127.0.0.1/casino?pgbouncer=true"),
        ("DATABASE_URL", "sqlite:///no/such/folder/casino.sqlite3"),
    ],
)
def test_a_bad_setting_stops_the_start_with_one_line_that_names_it(install, name, value):
    line = install.refusal_to_serve(**{name: value})
    assert name in line
    assert "hunter2" not in line


def test_a_command_before_the_first_start_says_what_to_run(install):
    result = install.manage("link_logd", "Eulenfels", "--url", "http://127.0.0.1:8000")
    assert result.returncode == 1
    assert result.stderr.endswith("Run migrate first.\n")


@pytest.mark.any_database
@pytest.mark.parametrize(
    ("statement", "is_missing"),
    [("SELECT 1 FROM nowhere", True), ("SELECT nothing_ FROM auth_group", False), ("SELEC", False)],
)
def test_only_a_missing_table_calls_for_migrate(db, statement, is_missing):
    with pytest.raises(DatabaseError) as caught, connection.cursor() as cursor:
        cursor.execute(statement)
    assert is_a_missing_table(caught.value) is is_missing


def test_debug_is_refused_at_a_public_address(install):
    line = install.refusal_to_serve(CASINO_DEBUG="1", CASINO_PUBLIC_URL="http://casino.test")
    assert "CASINO_DEBUG" in line


def test_https_without_a_trusted_proxy_is_refused_because_it_would_redirect_for_ever(install):
    line = install.refusal_to_serve(CASINO_PUBLIC_URL="https://casino.test")
    assert "CASINO_TRUSTED_PROXIES" in line


def test_mariadb_understands_the_sslmode_that_hosters_hand_out(tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "find_spec", bool)
    monkeypatch.setenv("DATABASE_URL", "mariadb://casino@127.0.0.1/casino?sslmode=require")
    assert environment.database("DATABASE_URL", tmp_path)["OPTIONS"] == {"ssl_mode": "REQUIRED"}


@pytest.mark.parametrize(("before", "after"), [(None, 0o600), (0o644, 0o600), (0o664, 0o660)])
def test_a_sqlite_file_named_in_the_url_is_private(tmp_path, monkeypatch, before, after):
    file = tmp_path / "elsewhere.sqlite3"
    if before:
        file.touch()
        file.chmod(before)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{file}")
    environment.database("DATABASE_URL", tmp_path)
    assert stat.S_IMODE(file.stat().st_mode) == after


@pytest.mark.parametrize("room", [0, 100_000, 300_000])
def test_a_first_start_on_a_full_disk_ends_with_one_line_and_the_next_one_works(install, room):
    program = install.program
    install.program = (require("prlimit"), f"--fsize={room}", *program)
    assert "CASINO_" in install.refusal_to_serve()
    install.program = program
    assert Visitor(install.serve().url).get("casino.php").status == 200


def test_an_emptied_key_file_is_named(tmp_path, monkeypatch):
    monkeypatch.delenv("CASINO_SECRET_KEY", raising=False)
    (tmp_path / "secret_key").touch()
    with pytest.raises(environment.BadSetting, match=str(tmp_path / "secret_key")):
        environment.secret_key("CASINO_SECRET_KEY", tmp_path / "secret_key")


def test_an_empty_database_url_means_sqlite_in_a_folder_of_any_name(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", " ")
    file = tmp_path / "100% Würfel?#" / "casino.sqlite3"
    file.parent.mkdir()
    assert environment.database("DATABASE_URL", file)["NAME"] == str(file)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://casino.test", "https://casino.test/"),
        ("HTTPS://Casino.Test.:443/Spiele/casino//", "https://casino.test/Spiele/casino/"),
        ("http://[::1]:8080/casino", "http://[::1]:8080/casino/"),
        ("https://ｅxample.org/", "https://example.org/"),
        ("https://Würfel.straße.test/", "https://xn--wrfel-kva.xn--strae-oqa.test/"),
    ],
)
def test_a_public_address_is_spelled_as_browsers_send_it(typed, meant):
    assert str(PublicUrl.parse(typed)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "ftp://casino.test",
        "https://",
        "https://*.test",
        "https://casino.test:port",
        "https://me@casino.test",
        "https://casino.test/?page=1",
        "https://casino.test/a b",
        "https://casino.test/../a",
    ],
)
def test_what_is_not_the_address_of_a_site_is_refused(typed):
    with pytest.raises(ValueError):  # noqa: PT011
        PublicUrl.parse(typed)
