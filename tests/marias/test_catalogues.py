import re
import subprocess
from pathlib import Path

import pytest

import marias
from tests.support.programs import require

LOCALE = Path(marias.__file__).with_name("locale")


@pytest.mark.parametrize("language", ["de", "en", "cs"])
def test_a_catalogue_is_complete_and_compiled(language, tmp_path):
    source = LOCALE / language / "LC_MESSAGES" / "django.po"
    command = [require("msgfmt"), "--statistics", "-o", tmp_path / "django.mo", source]
    run = subprocess.run(command, capture_output=True, text=True, env={"LC_ALL": "C"}, check=True)
    assert re.fullmatch(r"\d+ translated messages\.\n", run.stderr)
    compiled = [
        subprocess.check_output([require("msgunfmt"), folder / "django.mo"])
        for folder in (tmp_path, source.parent)
    ]
    assert compiled[0] == compiled[1]
