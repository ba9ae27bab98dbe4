import os
import re
import signal
import stat
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from http.client import HTTPConnection
from ipaddress import ip_address

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from ifaddr import IP, Adapter

from casino.accounts.models import Player
from casino.ops import own_addresses, starts
from tests.support.gamblers import newcomer
from tests.support.installs import PATIENCE, free_port, is_listening, wait_until
from tests.support.players import make_player
from tests.support.visitors import Visitor


def printed_admin(server):
    return re.search(r"Name: +(\S+)\n +Password: (\S+)", server.output).groups()


def test_a_first_start_makes_an_admin_and_a_second_keeps_everything(install):
    first = install.serve()
    name, password = printed_admin(first)
    admin = Visitor(first.url)
    admin.log_in(name, password)
    assert admin.get("admin/").url == f"{first.url}/admin/"
    for secret in ("secret_key", "casino.sqlite3", "casino.sqlite3-wal"):
        assert stat.S_IMODE((install.data_dir / secret).stat().st_mode) == 0o600

    styles = admin.get("static/casino/site.css", **{"Accept-Encoding": "gzip"})
    assert (styles.status, styles.headers["Content-Encoding"]) == (200, "gzip")
    assert "DEBUG" not in admin.get("no/such/page").text
    assert first.stop() == 0

    second = install.serve(port=first.port)
    assert "Password" not in second.output
    assert admin.get("admin/").url == f"{first.url}/admin/"


def test_two_first_starts_at_once_both_serve_and_make_one_admin(install):
    ports = free_port(), free_port()
    with ThreadPoolExecutor(2) as pool:
        servers = list(pool.map(lambda port: install.serve(port=port), ports))
    assert [Visitor(server.url).get("casino.php").status for server in servers] == [200, 200]
    assert sum("Password:" in server.output for server in servers) == 1


def test_a_start_waits_for_another_that_prepares_the_same_database(transactional_db):
    def start():
        with starts.one_at_a_time():
            return "started"

    with ThreadPoolExecutor(1) as pool:
        with starts.one_at_a_time():
            second = pool.submit(start)
            assert not wait([second], timeout=0.3).done
        assert second.result() == "started"


@pytest.mark.one_database
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has 127.0.0.2 ready")
def test_the_server_answers_at_its_own_address_and_names_the_setting_for_any_other(
    install_on_test_database,
):
    server = install_on_test_database.serve("--host=127.0.0.2", host="127.0.0.2")
    assert f"Serving on {server.url}/" in server.output
    newcomer(server.url).play_match()
    refused = Visitor(server.url).get("casino.php", Host="casino.test")
    assert refused.status == 400
    for advice in (refused.text, server.output):
        assert "CASINO_PUBLIC_URL" in advice
        assert "ALLOWED_HOSTS" not in advice


@pytest.mark.one_database
def test_on_all_addresses_the_server_answers_at_each_and_prints_one(install_on_test_database):
    server = install_on_test_database.serve("--host=0.0.0.0")
    addresses = own_addresses.reachable_at(ip_address("0.0.0.0"))
    for address in addresses:
        assert Visitor(server.url).get("healthz", Host=f"{address}:{server.port}").status == 200
    assert Visitor(server.url).get("healthz", Host="casino.test").status == 400
    assert f"http://{addresses[0]}:{server.port}/" in server.output


def test_the_address_for_a_phone_is_that_of_the_home_network(monkeypatch):
    has = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "10.0.0.7"}
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in has.items()]
    monkeypatch.setattr(own_addresses.ifaddr, "get_adapters", lambda: adapters)
    assert own_addresses.reachable_at(ip_address("0.0.0.0"))[0] == ip_address("10.0.0.7")


def test_a_newcomer_plays_without_fork_and_the_other_parts_that_windows_lacks(install, live):
    (install.folder / "sitecustomize.py").write_text(
        "import multiprocessing, signal, sys\n"
        "sys.modules['fcntl'] = None\n"
        "del signal.pthread_sigmask\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
    )
    server = install.serve("--workers=1", PYTHONPATH=str(install.folder))
    newcomer(server.url).play_match()
    assert server.stop() == 0


def test_a_start_makes_a_new_admin_when_the_last_is_shut_out(install_on_test_database, admin_user):
    Player.objects.update(is_active=False)
    assert printed_admin(install_on_test_database.serve())[0] == "admin"


def test_a_player_called_admin_does_not_become_one(install_on_test_database):
    player = make_player("Admin")
    assert printed_admin(install_on_test_database.serve())[0] == "admin2"
    player.refresh_from_db()
    assert not player.is_staff


@pytest.mark.one_database
@pytest.mark.parametrize(("send", "how"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)])
def test_ctrl_c_or_sigterm_stops_the_server_cleanly(install_on_test_database, send, how):
    server = install_on_test_database.serve("--workers=1")
    with closing(HTTPConnection("127.0.0.1", server.port)) as browser:
        browser.request("GET", "/healthz")
        assert browser.getresponse().read() == b"ok\n"
        send(server.process.pid, how)
        assert server.process.wait(PATIENCE) == 0
    assert not is_listening(server.port)
    assert server.output.endswith("(Ctrl-C stops it)\n")


@pytest.mark.one_database
def test_workers_do_not_outlive_a_killed_server(install_on_test_database):
    server = install_on_test_database.serve()
    server.stop(signal.SIGKILL)
    wait_until(lambda: not is_listening(server.port))


@pytest.mark.one_database
def test_a_port_in_use_gets_a_one_line_error(install_on_test_database):
    server = install_on_test_database.serve()
    second = install_on_test_database.manage("serve", "--port", server.port)
    [line] = second.stderr.splitlines()
    assert second.returncode == 1
    assert f"port {server.port}" in line
    assert "in use" in line


@pytest.mark.parametrize("option", ["--port=70000", "--workers=0"])
def test_an_impossible_option_is_named(install, option):
    [line] = install.manage("serve", option).stderr.splitlines()
    assert option.partition("=")[0] in line


def test_a_start_on_half_of_a_released_migration_says_what_to_do(install_on_test_database):
    if connection.vendor != "mysql":
        pytest.skip("only MariaDB keeps half of a migration")
    migration = ("marias", "0003_renonc_and_payments")
    recorded = MigrationRecorder(connection).migration_qs
    forgotten = MigrationLoader(connection).graph.backwards_plan(migration)
    rows = [row for row in recorded if (row.app, row.name) in forgotten]
    recorded.filter(pk__in=[row.pk for row in rows]).delete()
    try:
        assert "stopped inside a migration" in install_on_test_database.refusal_to_serve()
    finally:
        recorded.bulk_create(rows, ignore_conflicts=True)
