import pytest

from tests.support.linked import guest, link_server, server  # noqa: F401
from tests.support.logd import Host, Visitor, Wire


@pytest.fixture(scope="package")
def php_host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("logd")).running() as host:
        yield host


@pytest.fixture
def wire(live_server):
    with Wire((live_server.thread.host, live_server.thread.port)).running() as wire:
        yield wire


@pytest.fixture
def edition():
    return "0.9.7"


@pytest.fixture
def host(php_host, wire, edition, transactional_db):
    """The stand-in with the page installed. A PHP warning or error fails the test."""
    php_host.server = link_server(url=wire.url)
    php_host.install(php_host.server, edition)
    yield php_host
    assert [line for line in php_host.log.splitlines() if "wuerfelkrieg.php, " not in line] == []


@pytest.fixture
def visitor(host):
    return Visitor(host)
