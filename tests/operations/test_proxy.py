from ipaddress import ip_network

import pytest

from casino.config.public_url import PublicUrl
from casino.http import proxy

PROXIES = [ip_network("127.0.0.1"), ip_network("192.0.2.0/24")]


def as_django_sees_it(wrap, setting, **environ):
    return wrap(setting, lambda environ, start_response: environ)(environ, None)


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor"),
    [
        ("127.0.0.1", "203.0.113.5", "203.0.113.5"),
        ("::ffff:127.0.0.1", "2001:DB8::1", "2001:db8::1"),
        ("127.0.0.1", "198.51.100.1, 203.0.113.5", "203.0.113.5"),
        ("127.0.0.1", "198.51.100.1, 203.0.113.5,192.0.2.7", "203.0.113.5"),
        ("127.0.0.1", "198.51.100.1, unknown", "127.0.0.1"),
        ("127.0.0.1", "", "127.0.0.1"),
        ("203.0.113.5", "198.51.100.1", "203.0.113.5"),
    ],
)
def test_the_visitor_is_the_last_address_that_no_trusted_proxy_has(peer, forwarded, visitor):
    seen = as_django_sees_it(
        proxy.trusting, PROXIES, REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded
    )
    assert seen["REMOTE_ADDR"] == visitor


@pytest.mark.parametrize(("peer", "scheme"), [("127.0.0.1", "https"), ("203.0.113.5", "http")])
def test_only_a_trusted_proxy_can_say_that_a_request_was_secure(peer, scheme):
    environ = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_PROTO": "https", "wsgi.url_scheme": "http"}
    assert as_django_sees_it(proxy.trusting, PROXIES, **environ)["wsgi.url_scheme"] == scheme


@pytest.mark.parametrize(
    ("script_name", "asked", "inside"),
    [
        ("", "/casino/inn.php", "/inn.php"),
        ("", "/casino", "/"),
        ("", "/casino.php", "/casino.php"),
        ("", "/healthz", "/healthz"),
        ("/casino", "/casino/", "/casino/"),
    ],
)
def test_the_sub_path_is_taken_off_once(script_name, asked, inside):
    seen = as_django_sees_it(proxy.mounted_at, "/casino", SCRIPT_NAME=script_name, PATH_INFO=asked)
    assert (seen["SCRIPT_NAME"], seen["PATH_INFO"]) == ("/casino", inside)


@pytest.mark.parametrize(
    ("sent", "seen"), [("casino.test", "casino.test:8443"), ("127.0.0.1:8000", "127.0.0.1:8000")]
)
def test_the_public_host_gets_its_port_back(sent, seen):
    url = PublicUrl.parse("https://casino.test:8443/")
    assert as_django_sees_it(proxy.with_port, url, HTTP_HOST=sent)["HTTP_HOST"] == seen
