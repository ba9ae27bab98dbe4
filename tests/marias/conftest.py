import pytest
from django.conf import settings
from django.utils import translation

from marias import sheets
from marias.terms import Terms


@pytest.fixture(autouse=True)
def english(default_language, client):
    translation.activate("en")
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"


@pytest.fixture
def sheet(player):
    return sheets.open_sheet(player, ["Jana", "Petr", "Karel"], Terms())


@pytest.fixture
def sheet_of_four(player):
    return sheets.open_sheet(player, ["Jana", "Petr", "Karel", "Eva"], Terms())
