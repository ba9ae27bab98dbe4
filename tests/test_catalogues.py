import gettext
import os
import shutil
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po

from tests.support.installs import ROOT
from tests.support.programs import require

PACKAGES = ["casino", "wuerfelkrieg", "marias"]


def source(root, package, language):
    return root / package / "locale" / language / "LC_MESSAGES" / "django.po"


def texts(root, package, language):
    """The catalogue as it is written, and as it is compiled."""
    path = source(root, package, language)
    with path.open("rb") as written, path.with_suffix(".mo").open("rb") as compiled:
        messages = {(m.context, m.id): m.string for m in read_po(written) if m.id and not m.fuzzy}
        return messages, gettext.GNUTranslations(compiled)._catalog | {"": ""}


@pytest.mark.parametrize("package", PACKAGES)
def test_the_catalogues_hold_every_text_of_the_source_and_are_compiled(package, tmp_path):
    require("xgettext")
    for folder in (package, "templates", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    translate = [sys.executable, tmp_path / "scripts" / "translate", package]
    subprocess.run(translate, check=True, capture_output=True, env={"PATH": os.environ["PATH"]})
    for language in ("de", "en", "cs"):
        assert texts(ROOT, package, language) == texts(tmp_path, package, language)


@pytest.mark.parametrize("package", PACKAGES)
@pytest.mark.parametrize("language", ["de", "cs"])
def test_every_text_is_translated(package, language):
    with source(ROOT, package, language).open("rb") as written:
        messages = [message for message in read_po(written) if message.id]
    forms = {m.id: m.string if m.pluralizable else [m.string] for m in messages}
    assert [m.id for m in messages if m.fuzzy or not all(forms[m.id])] == []
