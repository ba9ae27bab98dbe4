import re
import ssl
import subprocess
import sys
from http.client import HTTPConnection
from uuid import uuid4

import pytest
from axes.models import AccessAttempt

from tests.support import bridge_client
from tests.support.gamblers import newcomer
from tests.support.installs import ROOT, free_port, wait_until
from tests.support.linked import link_server
from tests.support.programs import require
from tests.support.visitors import Visitor

PROXY = "127.0.0.2"
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {}
http {
    access_log access.log;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
    scgi_temp_path tmp; uwsgi_temp_path tmp;
    server {
        listen 127.0.0.1:%(port)d ssl;
        ssl_certificate site.pem; ssl_certificate_key site.key;
        proxy_bind %(proxy)s;
        location ~ \\.php$ { return 404; }  # a PHP site next door
        %(location)s
    }
}
"""


@pytest.fixture
def behind_nginx(install_on_test_database):
    """The deployment page's own nginx block, with TLS. Gives the address and its certificate."""
    if sys.platform != "linux":
        pytest.skip(f"only Linux has {PROXY} ready")
    install, port = install_on_test_database, free_port()
    nginx, folder, url = require("nginx"), install.folder, f"https://localhost:{port}/casino/"
    certify = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        " -addext subjectAltName=DNS:localhost -keyout site.key -out site.pem"
    )
    subprocess.run([require("openssl"), *certify.split()], cwd=folder, check=True)
    server = install.serve(CASINO_PUBLIC_URL=url, CASINO_TRUSTED_PROXIES=PROXY)
    documented = re.search(r"```nginx(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.S)[1]
    location = documented.replace(":8000", f":{server.port}").replace("/var/log/nginx/", "")
    (folder / "nginx.conf").write_text(NGINX % {"port": port, "proxy": PROXY, "location": location})
    install.start([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port)
    return url, ssl.create_default_context(cafile=folder / "site.pem")


@pytest.mark.one_database
def test_a_newcomer_plays_behind_nginx_under_a_sub_path(behind_nginx):
    url, tls = behind_nginx
    gambler = newcomer(url, tls=tls)
    pages = [gambler.page, gambler.get(""), gambler.get("admin/"), gambler.get("nowhere")]
    assert pages[1].url == f"{url}casino.php"
    assert "Strict-Transport-Security" not in pages[1].headers
    assert "default-src 'self'" in pages[1].headers["Content-Security-Policy"]
    for page in pages:
        for address in page.attributes("href") + page.attributes("src"):
            assert gambler.get(address).status == 200, address
    assert {(cookie.path, cookie.secure) for cookie in gambler.cookies} == {("/casino", True)}
    gambler.play_match()


@pytest.mark.one_database
def test_nginx_logs_no_share_link_even_while_we_are_down(behind_nginx, install_on_test_database):
    (url, tls), install, key = behind_nginx, install_on_test_database, str(uuid4())
    visitor = Visitor(url, {"Referer": f"{url}marias/shared/{key}/"}, tls)
    assert visitor.get("static/casino/site.css").status == 200
    install.servers[0].kill()
    assert visitor.get(f"marias/shared/{key}/").status == 502
    Visitor(url, tls=tls).get("/next-door.php")
    wait_until(lambda: "next-door" in (install.folder / "access.log").read_text())
    assert not [log for log in install.folder.glob("*.log") if key in log.read_text()]


@pytest.mark.one_database
def test_a_whole_host_sends_hsts_and_explains_a_missing_header(install_on_test_database):
    server = install_on_test_database.serve(
        CASINO_PUBLIC_URL="https://casino.test/", CASINO_TRUSTED_PROXIES="127.0.0.1"
    )
    forwarded = {"Host": "casino.test", "X-Forwarded-For": "203.0.113.9"}
    page = Visitor(server.url, forwarded | {"X-Forwarded-Proto": "https"}).get("/inn.php")
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert Visitor(server.url).get("/healthz").status == 200
    assert "X-Forwarded-Proto" not in server.output

    page = Visitor(server.url, forwarded).get("/inn.php")
    assert page.status == 502
    assert "sends no X-Forwarded-Proto" in page.text
    assert "sends no X-Forwarded-Proto" in server.output


def test_the_first_password_goes_to_a_private_file_and_not_to_the_log(install, live):
    server = install.serve(CASINO_PUBLIC_URL="http://casino.test/")
    file = install.data_dir / "admin_password"
    password = file.read_text().strip()
    assert str(file) in server.output
    assert password not in server.output
    assert sys.platform == "win32" or file.stat().st_mode & 0o777 == 0o600
    visitor = Visitor(server.url)
    visitor.log_in("admin", password)
    assert "login" not in visitor.get("/admin/").url


def test_a_failed_login_counts_for_the_visitor_and_not_for_the_proxy(behind_nginx):
    url, tls = behind_nginx
    Visitor(url, {"X-Forwarded-For": "203.0.113.9"}, tls).log_in("Alrik", "wrong")
    assert AccessAttempt.objects.get().ip_address == "127.0.0.1"


@pytest.mark.one_database
def test_plain_http_is_redirected_except_for_callers_on_loopback(install_on_test_database):
    server = install_on_test_database.serve(
        CASINO_PUBLIC_URL="https://casino.test/casino/", CASINO_TRUSTED_PROXIES=PROXY
    )

    def ask(method, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request(method, path, body, headers)
        with connection.getresponse() as reply:
            connection.close()
            return reply.status, reply.headers["Location"]

    redirect = (301, "https://casino.test/casino/inn.php")
    assert ask("GET", "/casino/inn.php", Host="casino.test") == redirect
    assert ask("GET", "/inn.php", **{"X-Forwarded-Proto": "https"}) == redirect
    assert ask("GET", "/healthz") == ask("GET", "/casino/healthz") == (200, None)
    assert ask("GET", "/healthz", Host="casino.test") == (200, None)
    assert ask("GET", "/healthz", Host="other.test") == (400, None)

    linked = link_server()
    account = bridge_client.Account(linked.pk, linked.key)
    for path in (bridge_client.PATH, f"/casino{bridge_client.PATH}"):
        body, signature = account.request()
        assert ask("POST", path, body, **{bridge_client.HEADER: signature}) == (200, None)


def test_the_deployment_check_is_clean_with_a_public_https_address(install):
    check = ["check", "--deploy", "--fail-level=WARNING"]
    assert install.manage(*check).returncode == 1
    for url in ("https://casino.test/", "https://casino.test/casino/"):
        result = install.manage(*check, CASINO_PUBLIC_URL=url)
        assert result.returncode == 0, result.stderr
