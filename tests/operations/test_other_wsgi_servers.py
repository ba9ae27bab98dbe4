import sys

import pytest

from tests.support.gamblers import newcomer
from tests.support.installs import ROOT, free_port
from tests.support.programs import require_module


@pytest.mark.one_database
@pytest.mark.parametrize(
    ("program", "options"),
    [("gunicorn", ["--no-control-socket", "--bind"]), ("waitress", ["--listen"])],
)
def test_a_newcomer_plays_under_another_server(install_on_test_database, program, options):
    require_module(program)
    port = free_port()
    command = [sys.executable, "-m", program, *options, f"127.0.0.1:{port}"]
    url = f"http://127.0.0.1:{port}/spiele/"
    install_on_test_database.start(
        [*command, "casino.wsgi:application"], port, PYTHONPATH=str(ROOT), CASINO_PUBLIC_URL=url
    )
    gambler = newcomer(url)
    assert "/spiele/static/casino/site.css" in gambler.page.attributes("href")
    assert gambler.get("static/casino/site.css").status == 200
    gambler.play_match()
