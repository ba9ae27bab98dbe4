import pytest
from django.test import Client

from tests.support.players import make_player
from tests.wuerfelkrieg.conftest import Seat


@pytest.fixture
def rival(db):
    return make_player("Šárka")


@pytest.fixture
def rival_seat(rival, english):
    client = Client()
    client.force_login(rival)
    return Seat(client)
