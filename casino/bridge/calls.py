"""Reads and checks a signed request from a LoGD server: one click of one player."""

import re
import time
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpRequest
from django.utils import timezone

from casino.bridge import charsets, signing, turns
from casino.bridge.cursors import Cursor
from casino.bridge.models import Server
from casino.dicehall.models import is_logd_page

PROTOCOL = 1
# The uploaded file's own number. Files before the oldest took any reply unchecked.
OLDEST_FILE = 3
CURRENT_FILE = 4
LARGEST_BODY = 16 * 1024
# An admin's form holds a table's texts twice, and encoded twice.
LARGEST_ADMIN_BODY = 256 * 1024
# Of any field but an admin's form. More is dropped before it is decoded, let alone normalised.
LONGEST_FIELD = 2048
TIME_LIMIT_SECONDS = 120
# A write for every click would cost a commit, and queue all of a server's players on one row.
CONTACT_PRECISION = timedelta(minutes=1)

# The default way back, which every edition has.
HOME = "village.php"

_COUNT = re.compile(rb"[0-9]{1,18}")
_SMALL = re.compile(rb"[0-9]{1,9}")
_AMOUNT = re.compile(rb"-?[0-9]{1,18}")


class Rejected(Exception):
    """A refused request, which changed nothing. Its text ends up in the server's PHP error log."""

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
    # Where the module stands. Empty if the file runs as a page.
    module_home: str
    level: int | None
    game_day_age: timedelta | None
    is_ranked: bool
    # What the server's dbconnect.php says.
    is_admin: bool
    gold_a_day: int | None
    gold_today: int
    ways_back: list[str]

    def allowed(self, way_back: str) -> str:
        """Return the way back, or another if the file would refuse a page that leads there."""
        if self.ways_back:
            return way_back if way_back in self.ways_back else self.ways_back[0]
        return way_back if is_logd_page(way_back) else HOME


def read(request: HttpRequest) -> Call:
    body = request.read(LARGEST_ADMIN_BODY + 1)
    is_admin = b"admin=1" in body.split(b"&")
    if len(body) > (largest := LARGEST_ADMIN_BODY if is_admin else LARGEST_BODY):
        raise Rejected(f"the request is over {largest} bytes", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    fields = {
        name: raw if is_admin and name == "form" else raw[:LONGEST_FIELD]
        for name, raw in charsets.form_fields(body).items()
    }
    signature = request.headers.get(signing.HEADER, "")
    server = _sender(fields, body, signature)
    codec = _codec(fields)

    def text(name: str) -> str:
        return fields.get(name, b"").decode(codec, "replace")

    def nested(name: str) -> dict[str, str]:
        """Read a query or form as UTF-8, which our addresses and forms use on any server."""
        return dict(parse_qsl(fields.get(name, b"").decode(errors="replace"), True))

    def optional(name: str) -> int | None:
        """Return None for a missing or odd number, which must not stop the game."""
        return int(fields[name]) if _SMALL.fullmatch(fields.get(name, b"")) else None

    day_seconds, file_version = optional("dayseconds"), optional("file") or 1
    home, ways_back = text("home"), text("waysback").split()
    is_listed = not home and text("listed") != "0"
    _note_contact(
        server,
        file_version=file_version,
        file_stamp=text("stamp") if re.fullmatch("[0-9a-f]{8}", text("stamp")) else "",
        is_module=bool(home),
        listed_ways_back=" ".join(filter(is_logd_page, ways_back)) if is_listed else "",
    )
    if file_version < OLDEST_FILE:
        raise Rejected(
            "this wuerfelkrieg.php is too old; get a new one from the service's operator, "
            "and upload it again. No gold is lost"
        )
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
        module_home=home,
        level=optional("level"),
        game_day_age=None if day_seconds is None else timedelta(seconds=day_seconds),
        is_ranked=fields.get("ranked") != b"0",
        is_admin=is_admin,
        gold_a_day=_number(fields, "goldaday") if "goldaday" in fields else None,
        gold_today=_number(fields, "goldtoday", _AMOUNT),
        ways_back=ways_back,
    )


def _note_contact(server: Server, **about_file: Any) -> None:
    """Store when the server called, and what its uploaded file is like."""
    now = timezone.now()
    is_due = not server.last_contact or now - server.last_contact >= CONTACT_PRECISION
    if is_due or any(getattr(server, name) != value for name, value in about_file.items()):
        Server.objects.sql_update(server, last_contact=now, **about_file)


def _sender(fields: dict[str, bytes], body: bytes, signature: str) -> Server:
    """Return the server that signed the call. Only a valid signature gets a detailed error."""
    server = Server.objects.sql_select(pk=_number(fields, "server"))
    if not (server and signing.request_is_signed(server.key, body, signature)):
        raise Rejected(
            "wrong signature: the key in dbconnect.php is not this linked server's, "
            "or the request was changed on the way",
            HTTPStatus.FORBIDDEN,
        )
    turns.keys[server.pk] = server.key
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
