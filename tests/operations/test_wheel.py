import subprocess
import sys
import sysconfig
import venv

import pytest
from django.utils.translation import gettext

from tests.support.gamblers import newcomer
from tests.support.installs import ROOT, Install
from tests.support.programs import require_module

pytestmark = pytest.mark.slow


def install_wheel(folder):
    """Into a new environment that borrows this one's libraries, and so needs no network."""
    require_module("hatchling")
    python = [sys.executable, "-m"]
    subprocess.run(
        [*python, "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    [wheel] = folder.glob("*.whl")
    venv.create(folder / "venv", symlinks=True)
    pip = [*python, "pip", "--python", folder / "venv/bin/python"]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", wheel], check=True)
    [packages] = folder.glob("venv/lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "venv/bin/wuerfelkrieg"


def test_a_newcomer_plays_a_match_on_the_installed_wheel(tmp_path):
    with Install(tmp_path, program=[install_wheel(tmp_path)]) as install:
        gambler = newcomer(install.serve().url)
        files = [
            address
            for address in gambler.page.attributes("src") + gambler.page.attributes("href")
            if address.startswith("/static/")
        ]
        assert {address.split("/")[2] for address in files} == {
            "casino",
            "dicehall",
            "wuerfelkrieg",
        }
        assert {gambler.get(address).status for address in files} == {200}
        for text in ("Hotkeys", "Your stake", "Lucky word and sealed dice"):
            assert gettext(text) in gambler.page.text

        gambler.play_match()
        assert install.manage("audit").returncode == 0
        version = install.manage("--version").stdout.strip()
        assert next(tmp_path.glob("*.whl")).name.startswith(f"wuerfelkrieg-{version}-")

    [packages] = tmp_path.glob("venv/lib/*/site-packages")
    for catalogue in ROOT.glob("*/locale/*/LC_MESSAGES/django.po"):
        assert (packages / catalogue.relative_to(ROOT).with_suffix(".mo")).is_file()
