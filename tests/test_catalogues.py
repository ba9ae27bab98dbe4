import gettext
import os
import shutil
import subprocess
import sys
from io import BytesIO

import pytest
from babel.messages.pofile import read_po

from tests.support.installs import ROOT
from tests.support.programs import require

PACKAGES = ["casino", "wuerfelkrieg", "marias"]


def sources(root, package, language):
    return sorted((root / package).glob(f"*locale/{language}/LC_MESSAGES/django.po"))


def texts(path):
    """The catalogue as it is written, and as it is compiled."""
    with path.open("rb") as written, path.with_suffix(".mo").open("rb") as compiled:
        messages = {(m.context, m.id): m.string for m in read_po(written) if m.id and not m.fuzzy}
        return messages, gettext.GNUTranslations(compiled)._catalog | {"": ""}


@pytest.mark.slow
@pytest.mark.parametrize("package", PACKAGES)
def test_the_catalogues_hold_every_text_of_the_source_and_are_compiled(package, tmp_path):
    require("xgettext")
    for folder in (package, "templates", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    translate = [sys.executable, tmp_path / "scripts" / "translate", package]
    subprocess.run(translate, check=True, capture_output=True, env={"PATH": os.environ["PATH"]})
    for language in ("de", "en", "cs"):
        ours, fresh = (list(map(texts, sources(at, package, language))) for at in (ROOT, tmp_path))
        assert ours == fresh != []


@pytest.mark.parametrize("package", PACKAGES)
@pytest.mark.parametrize("language", ["de", "cs"])
def test_every_text_is_translated(package, language):
    written = (BytesIO(path.read_bytes()) for path in sources(ROOT, package, language))
    messages = [message for each in written for message in read_po(each) if message.id]
    assert messages
    forms = {m.id: m.string if m.pluralizable else [m.string] for m in messages}
    assert [m.id for m in messages if m.fuzzy or not all(forms[m.id])] == []
