import os
import re
import signal
import stat
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.installs import PATIENCE, is_listening, wait_until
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


def test_a_player_called_admin_does_not_become_one(install_on_test_database):
    player = make_player("Admin")
    assert printed_admin(install_on_test_database.serve())[0] == "admin2"
    player.refresh_from_db()
    assert not player.is_staff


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


def test_workers_do_not_outlive_a_killed_server(install_on_test_database):
    server = install_on_test_database.serve()
    server.stop(signal.SIGKILL)
    wait_until(lambda: not is_listening(server.port))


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
