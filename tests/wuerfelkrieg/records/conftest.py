from contextlib import contextmanager
from datetime import datetime
from unittest import mock

import pytest
from django.utils import timezone


@pytest.fixture
def at():
    """`with at("2026-12-24 23:59"):` sets the game's clock, in the configured time zone."""

    @contextmanager
    def at(moment):
        now = timezone.make_aware(datetime.fromisoformat(moment))
        with mock.patch("django.utils.timezone.now", return_value=now):
            yield

    return at
