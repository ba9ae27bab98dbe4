import logging
import secrets
import uuid

import pytest
from django.db import IntegrityError, OperationalError

from casino.config import logs
from tests.support.visitors import Visitor


def logged(message, error=None):
    details = error and (type(error), error, error.__traceback__)
    record = logging.LogRecord("django.request", logging.ERROR, "", 0, message, (), details)
    return logs.Formatter().format(record)


@pytest.mark.parametrize(
    "secret", [secrets.token_hex(32), f"7{secrets.token_urlsafe(16)}", str(uuid.uuid4())], ids=len
)
def test_a_token_is_hidden_in_a_path_and_in_every_error_of_a_chain(secret):
    try:
        raise ValueError(f"not a seed: {secret!r}") from KeyError(secret)
    except ValueError as error:
        text = logged(f"Internal Server Error: /marias/shared/{secret}/", error)
    assert secret not in text
    assert "/marias/shared/[hidden]/" in text
    assert "KeyError" in text
    assert f'File "{__file__}"' in text


def test_a_refused_row_is_not_quoted_but_its_constraint_is_named():
    error = IntegrityError('violates "purse_is_not_negative"\nDETAIL:  Failing row contains (pw).')
    assert logged("Internal Server Error: /", error).endswith('violates "purse_is_not_negative"')


def test_an_outage_takes_one_line():
    text = logged("Service Unavailable: /inn.php", OperationalError("refused\n\tIs it running?"))
    assert text.endswith("Service Unavailable: /inn.php: refused Is it running?")


@pytest.mark.one_database
def test_a_real_server_logs_a_refused_form_without_its_secrets(install_on_test_database):
    server, link = install_on_test_database.serve(), uuid.uuid4()
    visitor = Visitor(server.url)
    visitor.log_in("typed-in-the-wrong-field", "hunter2")
    assert visitor.post("login.php?key=hunter2", {"password": "hunter2"}).status == 403
    assert visitor.post(f"admin/{link}/", {}).status == 403
    assert "/admin/[hidden]/" in server.output
    for secret in ("hunter2", "wrong-field", str(link)):
        assert secret not in server.output
