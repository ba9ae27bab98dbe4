"""What the app of each release stored in somebody else's project opens whole."""

import sys
from pathlib import Path

import pytest

from tests.operations.test_backups import succeed
from tests.support.game import action_on
from tests.support.installs import ROOT, free_port
from tests.support.old_installs import assert_all_rows_kept, loaded

pytestmark = [pytest.mark.slow, pytest.mark.django_db]
DATA = Path(__file__).with_name("data")


@pytest.mark.parametrize("version", ["2", "3"])
def test_its_rows_are_kept_and_its_matches_and_duels_go_on(tmp_path, version):
    manage, port = [sys.executable, ROOT / "examples/manage.py"], free_port()
    with loaded(
        tmp_path, DATA / version / "tavern", program=manage, PYTHONPATH=str(ROOT)
    ) as install:
        install.migrate()
        assert_all_rows_kept(install.before, install.after)
        install.keep_duels_from_expiring()
        install.start([*manage, "runserver", "--noreload", str(port)], port)
        ada, bo, cy = (
            install.still_logged_in(n, "/games/").sit_down() for n in ("ada", "bo", "cy")
        )
        pot = install.outside["coins_of_bo"] + 400 + 200
        assert [each.page.gold for each in (ada, bo, cy)] == [550, pot - 600, 400]

        for each in (ada, cy):
            each.send(action_on(each.page.text, "finish"), {})
        ada, bo, cy = (each.sit_down().page.gold for each in (ada, bo, cy))
        assert (ada, bo + cy) == (650, pot)
        assert "add up" in succeed(install, "wuerfelkrieg_audit")
