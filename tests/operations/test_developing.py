"""What a Django developer types by habit."""

import shutil
import sys

import pytest

from tests.support.gamblers import newcomer
from tests.support.installs import ROOT, Install, free_port


@pytest.mark.slow
def test_runserver_shows_edits_on_a_reload_and_no_debug_page(tmp_path, migrated_database):
    for part in ("casino", "marias", "templates", "wuerfelkrieg"):
        shutil.copytree(ROOT / part, tmp_path / part)
    program, port = (sys.executable, shutil.copy(ROOT / "manage.py", tmp_path)), free_port()
    with Install(tmp_path, program) as install:
        shutil.copytree(migrated_database.parent, install.data_dir)
        (install.data_dir / "static" / "collected.css").touch()
        server = install.start([*program, "runserver", "--noreload", str(port)], port)
        visitor = newcomer(server.url)
        for file, page in {
            "templates/base.html": "/wuerfelkrieg.php",
            "casino/dicehall/jinja2/dicehall/stage.html": "/wuerfelkrieg.php",
            "casino/static/casino/site.css": "/static/casino/site.css",
        }.items():
            assert visitor.get(page).status == 200
            with (tmp_path / file).open("a") as source:
                source.write(f"edited {file}")
            reloaded = visitor.get(page)
            assert f"edited {file}" in reloaded.text
        assert "max-age=0" in reloaded.headers["Cache-Control"]
        assert "URLconf" not in visitor.get("/no/where").text


def test_runserver_shows_debug_pages_only_on_loopback(install):
    result = install.manage("runserver", "--noreload", "0.0.0.0:0", CASINO_DEBUG="1")
    assert "CASINO_DEBUG: it would show secrets" in result.stderr


def test_the_test_command_points_to_pytest(install):
    result = install.manage("test")
    assert (result.returncode, "run: pytest" in result.stderr) == (1, True)
