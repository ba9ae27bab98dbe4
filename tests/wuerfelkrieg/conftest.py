import pytest

from tests.support.game import action_on, offer_on


class Seat:
    """A player at the game's page, who clicks as game.js does."""

    def __init__(self, client):
        self.client = client
        self.html = ""

    def open(self, address="wuerfelkrieg.php"):
        self.response = self.client.get(f"/{address}")
        self.html = self.response.text
        return self.html

    def post(self, address, **fields):
        self.response = self.client.post(f"/{address}", fields, headers={"Wuerfelkrieg-Stage": "1"})
        self.html = self.response.text
        return self.html

    def stake(self, amount, **fields):
        address, hidden = offer_on(self.html)
        return self.post(address, **{**hidden, "stake": amount, **fields})

    def roll(self):
        return self.post(action_on(self.html))

    def finish(self):
        return self.post(action_on(self.html, "finish"))


@pytest.fixture
def seat(player_client, english):
    return Seat(player_client)
