"""A signed request from a LoGD server: one click of one player."""

import re
import time
from dataclasses import dataclass
from http import HTTPStatus

from django.http import HttpRequest

from casino.bridge import charsets, signing
from casino.bridge.cursors import Cursor
from casino.bridge.models import Server

PROTOCOL = 1
LARGEST_BODY = 16 * 1024
TIME_LIMIT_SECONDS = 120

_COUNT = re.compile(rb"[0-9]{1,18}")
_AMOUNT = re.compile(rb"-?[0-9]{1,18}")


class Rejected(Exception):
    """A request that changed nothing. Its text ends up in the server's PHP error log."""

    def __init__(self, cause: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(cause)
        self.status = status


@dataclass(frozen=True)
class Call:
    server: Server
    signature: str
    codec: str
    acctid: int
    login: str
    name: str
    gold: int
    is_alive: bool
    dragon_kills: int
    cursor: Cursor | None
    query: dict[str, str]
    form: dict[str, str]


def read(request: HttpRequest) -> Call:
    body = request.read(LARGEST_BODY + 1)
    if len(body) > LARGEST_BODY:
        cause = f"the request is over {LARGEST_BODY} bytes"
        raise Rejected(cause, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    fields = charsets.form_fields(body)
    signature = request.headers.get(signing.HEADER, "")
    server = _sender(fields, body, signature)
    codec = _codec(fields)

    def text(name: str) -> str:
        return charsets.decode(fields.get(name, b""), codec)

    def nested(name: str) -> dict[str, str]:
        pairs = charsets.form_fields(fields.get(name, b"")).items()
        return {key: charsets.decode(value, codec) for key, value in pairs}

    return Call(
        server=server,
        signature=signature,
        codec=codec,
        acctid=_number(fields, "acctid"),
        login=text("login"),
        name=text("name"),
        gold=_number(fields, "gold", _AMOUNT),
        is_alive=bool(_number(fields, "alive")),
        dragon_kills=_number(fields, "dragonkills"),
        cursor=Cursor.parse(text("cursor")),
        query=nested("query"),
        form=nested("form"),
    )


def _sender(fields: dict[str, bytes], body: bytes, signature: str) -> Server:
    """Only whoever has the key learns more than that the signature is wrong."""
    server = Server.objects.fetch(pk=_number(fields, "server"))
    if not (server and signing.request_is_signed(server.key, body, signature)):
        raise Rejected(
            "wrong signature: the key in dbconnect.php is not this linked server's, "
            "or the request was changed on the way",
            HTTPStatus.FORBIDDEN,
        )
    if _number(fields, "protocol") != PROTOCOL:
        raise Rejected("the uploaded page is newer than the service; upgrade the service")
    if (offset := abs(int(time.time()) - _number(fields, "time"))) > TIME_LIMIT_SECONDS:
        raise Rejected(
            f"stale request: its time is {offset} seconds off, and {TIME_LIMIT_SECONDS} are "
            "allowed; set the clocks of both machines",
            HTTPStatus.FORBIDDEN,
        )
    if not server.is_active:
        raise Rejected("this server is switched off in the service's admin", HTTPStatus.FORBIDDEN)
    return server


def _number(fields: dict[str, bytes], name: str, pattern: re.Pattern[bytes] = _COUNT) -> int:
    value = fields.get(name, b"")
    if not pattern.fullmatch(value):
        raise Rejected(f"the field {name} is missing or not a whole number")
    return int(value)


def _codec(fields: dict[str, bytes]) -> str:
    charset = fields.get("charset", b"").decode("latin-1")
    try:
        return charsets.codec_for(charset)
    except LookupError:
        raise Rejected(f"the server's charset {charset[:40]!a} is unknown") from None
