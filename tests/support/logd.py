"""The real uploaded page under real PHP, inside the stand-in host of logd_host/."""

import os
import re
import shutil
import socket
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress
from html import unescape
from http.client import HTTPConnection
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import parse_qsl, urlencode

from casino.bridge import upload
from tests.support.game import action_on, load_dice, offer_on
from tests.support.installs import free_port
from tests.support.linked import WIN, player_with, words_of
from tests.support.programs import require

EDITIONS = {"0.9.7": "cp1252", "1.x": "cp1252", "ds": "utf-8", "nb": "utf-8"}
START_SECONDS = 30
RELEASED_SETTINGS = """
    'url' => '{url}/bridge/wuerfelkrieg',
    'server' => '{server}',
    'sorry' => 'Nobody is at the dice table just now. Your gold is safe: come back in a while.',
    'credit' => 'Idea and implementation: Morpheus aka Apollon, 2007, for Morpheus.Lotgd',
    'cause' => 'Only admins see the cause:',
    'retry' => 'T%3FTry again',
    'leave' => 'B%3FBack',
    'play' => 'W%3FPlay W%26%23252%3Brfelkrieg',
    'back' => array('' => 'inn.php', 'eulenfels' => 'inn.php'),
    'stamp' => '00000000',
"""


def php():
    """TEST_PHP names another PHP to try the page under."""
    return os.environ.get("TEST_PHP") or require("php")


class Wire(ThreadingTCPServer):
    """Carries the page's calls to the service. A test may swap what happens to the bytes."""

    daemon_threads = True

    def __init__(self, service):
        super().__init__(("127.0.0.1", 0), _Carrier)
        self.service = service
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.mend()

    def mend(self):
        self.on_request = self.on_reply = lambda message: message

    @contextmanager
    def running(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        with self:
            yield self
            self.shutdown()


class _Carrier(StreamRequestHandler):
    def handle(self):
        head = b"".join(iter(self.rfile.readline, b"\r\n")) + b"\r\n"
        body = self.rfile.read(int(re.search(rb"Content-Length: (\d+)", head)[1]))
        with socket.create_connection(self.server.service) as service:
            service.sendall(self.server.on_request(head + body))
            reply = b"".join(iter(lambda: service.recv(65536), b""))
        # The page may have stopped waiting.
        with suppress(ConnectionError):
            self.wfile.write(self.server.on_reply(reply))


class Host:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(Path(__file__).with_name("logd_host"), folder, dirs_exist_ok=True)
        self.port = free_port()

    @contextmanager
    def running(self, **settings):
        settings |= {
            "error_log": self.folder / "error.log",
            "log_errors": 1,
            "error_reporting": -1,
            "opcache.enable": 0,
            "session.save_path": self.folder / "accounts",
        }
        command = [php(), *(f"-d{name}={value}" for name, value in settings.items())]
        command += ["-S", f"127.0.0.1:{self.port}", "-t", self.folder]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            try:
                self._wait_for_port()
                yield self
            finally:
                process.terminate()

    def _wait_for_port(self):
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline:
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.02)
        raise TimeoutError("PHP did not start")

    def install(self, server, edition):
        """Follows the printed steps on an empty server."""
        self.empty(edition)
        self.write("dbconnect.php", f"<?php {upload.key_line(server)}")
        self.write("navs.php", "<?php " + "".join(line for _, line in upload.nav_lines(server)))
        (self.folder / upload.FILE_NAME).write_bytes(upload.source(server))

    def empty(self, edition):
        self.edition, self.codec = edition, EDITIONS[edition]
        shutil.rmtree(self.folder / "accounts", ignore_errors=True)
        (self.folder / "accounts").mkdir()
        for name in ("error.log", "news.txt", "debuglog.txt", "mail.txt"):
            self.write(name, "")
        self.write("edition.php", f"<?php define('EDITION', '{edition}');")

    def define(self, **constants):
        """Adds lines such as WUERFELKRIEG_ADMINS to dbconnect.php. The values are PHP."""
        lines = [
            f"defined('WUERFELKRIEG_{name}') or define('WUERFELKRIEG_{name}', {value});"
            for name, value in constants.items()
        ]
        self.write("dbconnect.php", self.read("dbconnect.php") + "".join(lines))

    def upload_release(self, service_url, server_id):
        """The file of 1.2.0, with the settings that that release wrote for an English server."""
        settings = RELEASED_SETTINGS.format(url=service_url.rstrip("/"), server=server_id)
        page = re.sub("'url' => 'link_logd.*", lambda _: settings, self.read("release-1.2.0.php"))
        self.write(upload.FILE_NAME, page)

    def move_to_modules(self):
        (self.folder / "modules").mkdir(exist_ok=True)
        (self.folder / upload.FILE_NAME).replace(self.folder / "modules" / upload.FILE_NAME)

    def write(self, name, text):
        (self.folder / name).write_text(text, self.codec)

    def read(self, name):
        return (self.folder / name).read_text(self.codec)

    @property
    def log(self):
        return self.read("error.log")

    @property
    def news(self):
        return self.read("news.txt").splitlines()


class Visitor:
    """An account of the host with a browser. It starts out at the dice table."""

    def __init__(self, host, acctid=1, **columns):
        self.host, self.acctid = host, acctid
        self.row = {
            "acctid": acctid,
            "login": "Jörg",
            "name": "`@Jäger `&Jörg",
            "gold": 1000,
            "alive": 1,
            "dragonkills": 0,
            "donationconfig": "",
            "newday": 0,
            "allowednavs": "",
            "restorepage": "",
            "output": "",
        } | columns
        self.walk_in()

    @property
    def row(self):
        return self._columns("row")

    @row.setter
    def row(self, columns):
        self.host.write(f"accounts/{self.acctid}.row", urlencode(columns, encoding=self.host.codec))

    def _columns(self, suffix):
        saved = self.host.read(f"accounts/{self.acctid}.{suffix}")
        return dict(parse_qsl(saved, keep_blank_values=True, encoding=self.host.codec))

    def change(self, **columns):
        self.row |= columns

    def held_save(self):
        """What the last page with the cookie "hold" would write. Land it with `change`."""
        return self._columns("held")

    def open(self, address, form=None, cookie="calm"):
        headers = {"Cookie": f"acctid={self.acctid}; {cookie}=1"}
        # Our forms ask the browser for UTF-8, whatever the page's charset.
        body = None if form is None else urlencode(form)
        if form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        with closing(HTTPConnection("127.0.0.1", self.host.port, timeout=30)) as connection:
            connection.request("GET" if form is None else "POST", f"/{address}", body, headers)
            response = connection.getresponse()
            html = response.read().decode(self.host.codec)
        if location := response.getheader("Location"):
            return self.open(location)
        self.was_bad_nav = bool(response.getheader("Bad-Nav"))
        # A browser whose page died still has the one before.
        self.html = html or self.html
        return self

    def walk_in(self, table=0, **trouble):
        """From the inn, wherever the player has been."""
        self.change(allowednavs="inn.php")
        self.open("inn.php")
        return self.open(self.navs[table][1], **trouble)

    def follow(self, label, **trouble):
        return self.open(dict(self.navs)[label], **trouble)

    def stake(self, amount=100, course=WIN, word="", **trouble):
        seed_hash = load_dice(self.player, course, word)
        address, hidden = offer_on(self.html)
        form = hidden | {"hash": seed_hash, "stake": amount, "word": word}
        return self.open(address, form, **trouble)

    def press(self, op, **trouble):
        return self.open(action_on(self.html, op), {}, **trouble)

    @property
    def navs(self):
        found = re.findall(r'<a class="nav" href="([^"]*)">(.*?)</a>', self.html)
        return [(unescape(label), unescape(address)) for address, label in found]

    @property
    def way_back(self):
        return dict(self.navs)["Back"].partition("?")[0]

    @property
    def words(self):
        return words_of(self.html)

    @property
    def gold(self):
        return int(self.row["gold"])

    @property
    def cursor(self):
        return re.search(r"[0-9a-f]{32}\.[0-9a-f]{8}[.\w]+", self.row["donationconfig"])[0]

    @property
    def player(self):
        return player_with(self.cursor)
