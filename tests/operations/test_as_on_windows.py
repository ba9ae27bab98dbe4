"""What Windows does otherwise, brought about here."""

import errno
import os
import socket
import tempfile
from itertools import count
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from casino.config import environment
from casino.ops import disks


@pytest.fixture
def forbidden(tmp_path, monkeypatch):
    """A folder that `os.access` calls writable, though nothing can be made in it."""
    tries = count()

    def refuse(*args, **options):
        assert next(tries) < 100, "it tries for ever"
        raise PermissionError(errno.EACCES, "Access is denied")

    for name in ("open", "mkdir"):
        monkeypatch.setattr(os, name, refuse)
    monkeypatch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    return tmp_path


def test_an_unwritable_folder_is_noticed_at_once(forbidden):
    assert disks.why_unwritable(forbidden) == "Access is denied"


def test_a_key_that_cannot_be_kept_is_named_at_once(forbidden):
    with pytest.raises(environment.BadSetting, match="Access is denied"):
        environment.secret_key("NO_SUCH_SETTING", forbidden / "secret_key")


def test_a_busy_port_is_named_in_the_systems_words(monkeypatch):
    def bind(*args):
        raise OSError(10048, "Only one usage of each socket address is normally permitted")

    monkeypatch.setattr(socket.socket, "bind", bind)
    with pytest.raises(CommandError, match=r"only one usage .* Choose another with --port"):
        call_command("serve")


def test_a_pipe_gets_any_name_whatever_the_code_page(install_on_test_database):
    arguments = ["link_logd", "Příbram", "--url=http://127.0.0.1:8000"]
    result = install_on_test_database.manage(*arguments, PYTHONIOENCODING="cp1252")
    assert (result.returncode, "Příbram" in result.stdout) == (0, True), result.stderr
