"""A LoGD account that calls the bridge as the uploaded page does. It needs no Django."""

import hmac
import json
import secrets
import time
from dataclasses import dataclass, field
from urllib.parse import urlencode

PATH = "/bridge/wuerfelkrieg"
HEADER = "Bridge-Signature"
CONTENT_TYPE = "application/x-www-form-urlencoded"
UNSENT = ("key", "extras")


def signature_of(key, *lines):
    return hmac.new(key.encode(), b"\n".join(lines), "sha256").hexdigest()


@dataclass
class Account:
    """Post what `request` returns to PATH, and hand the answer to `save`."""

    server: int
    key: str
    acctid: int = 1
    login: str = "Alrik"
    name: str = "`@Knecht `&Alrik"
    gold: int = 1000
    alive: int = 1
    dragonkills: int = 0
    cursor: str = ""
    charset: str = "UTF-8"
    file: int = 4
    # None is left out, as the file of 1.2.0 leaves out a limit that is not set.
    goldaday: int | None = 10_000
    goldtoday: int = 0
    # Further fields, such as `level` or `admin`.
    extras: dict = field(default_factory=dict)

    def request(self, address="wuerfelkrieg.php", form=None, **overrides):
        """The body and the signature for a click on `address`."""
        fields = {name: value for name, value in vars(self).items() if name not in UNSENT} | {
            "protocol": 1,
            "time": int(time.time()),
            "nonce": secrets.token_hex(16),
            "query": address.partition("?")[2],
            "form": urlencode(form or {}),
        }
        fields |= self.extras | overrides
        sent = {name: value for name, value in fields.items() if value is not None}
        body = urlencode(sent, encoding=self.charset).encode()
        return body, signature_of(self.key, b"request", body)

    def read(self, request_signature, body, signature):
        """The reply, once its signature is found right."""
        if signature != signature_of(self.key, b"reply", request_signature.encode(), body):
            raise ValueError(f"not a signed reply: {body[:200]!r}")
        return json.loads(body)

    def save(self, reply):
        self.gold += reply["gold"]
        self.cursor = reply["cursor"]
        self.goldtoday += reply["gold"]
