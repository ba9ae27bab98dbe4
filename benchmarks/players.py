"""Players who click what the last page offered, as the page's script or the PHP stub sends it."""

import re
import secrets
from abc import ABC, abstractmethod
from urllib.parse import urlencode

from benchmarks.load import Clicks, request
from tests.support import bridge_client

STAKE = "10"
BASELINE_CLICKS_A_TURN = 5

_OFFER = re.compile(
    r'action="([^"]*op=stake[^"]*)".*?"hash" value="(\w+)".*?"pays" value="(\d+)"', re.S
)
_ROLL = re.compile(r'action="([^"]*op=roll[^"]*)"')


def browser_headers(session: str) -> dict[str, str]:
    cookies = f"sessionid={session}; csrftoken={(secret := secrets.token_hex(16))}"
    # A page's token is the cookie's secret under a mask, and this mask changes nothing.
    return {"Cookie": cookies, "X-CSRFToken": "a" * 32 + secret}


class BaselineUser:
    def __init__(self, session: str) -> None:
        self.headers = browser_headers(session)

    def clicks(self) -> Clicks:
        for _ in range(BASELINE_CLICKS_A_TURN):
            reply = yield request("/click", self.headers, b"")
            assert reply.body == b"changed 1"


class Player(ABC):
    page = ""

    @abstractmethod
    def click(self, address: str, form: dict[str, str] | None) -> Clicks:
        """Follow a link, or post a form, and keep the page that comes back."""

    def sit_down(self) -> Clicks:
        yield from self.click("wuerfelkrieg.php", None)

    def stake(self) -> Clicks:
        offer = _OFFER.search(self.page)
        assert offer, self.page
        form = {"hash": offer[2], "pays": offer[3], "word": "", "stake": STAKE}
        yield from self.click(offer[1].replace("&amp;", "&"), form)
        assert _ROLL.search(self.page), self.page

    def rolls(self) -> Clicks:
        """Every "Würfeln" of a match, the one that settles it included."""
        while roll := _ROLL.search(self.page):
            yield from self.click(roll[1].replace("&amp;", "&"), {})
            assert 'class="wk-notice"' not in self.page, "a refused roll is no roll"

    def match(self) -> Clicks:
        yield from self.stake()
        yield from self.rolls()


class SitePlayer(Player):
    def __init__(self, session: str) -> None:
        self.headers = browser_headers(session) | {"Wuerfelkrieg-Stage": "1"}

    def click(self, address: str, form: dict[str, str] | None) -> Clicks:
        body = None if form is None else urlencode(form).encode()
        reply = yield request(f"/{address}", self.headers, body)
        self.page = reply.body.decode()


class LinkedPlayer(Player):
    def __init__(self, server: int, key: str, *, number: int) -> None:
        self.account = bridge_client.Account(server, key, number, f"player{number}", gold=10**8)
        self.account.goldaday = 10**8

    def click(self, address: str, form: dict[str, str] | None) -> Clicks:
        body, signature = self.account.request(address, form)
        reply = yield request(bridge_client.PATH, {bridge_client.HEADER: signature}, body)
        answer = self.account.read(signature, reply.body, reply.header(bridge_client.HEADER))
        self.account.save(answer)
        self.page = answer["html"]
