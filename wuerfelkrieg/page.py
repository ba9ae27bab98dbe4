"""What a host asks of the game, and what it gets back to draw: our own site, or a LoGD server."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.safestring import SafeString

from casino.accounts.purse import Purse
from wuerfelkrieg.formats.navs import Nav

TITLE = "Würfelkrieg"


@dataclass(frozen=True)
class Visit:
    purse: Purse
    # The query's fields, and over them the form's.
    fields: Mapping[str, str]
    # False where a request may only read, as a GET on our own site.
    may_act: bool
    # The host's page of last resort, for when no table names a way back.
    home: str

    def number(self, name: str) -> int | None:
        """The field as a number that every database can look up."""
        text = self.fields.get(name, "")
        return int(text) if text.isascii() and text.isdigit() and len(text) <= 18 else None


class Stake(NamedTuple):
    amount: int
    payout: int
    is_affordable: bool


class Offer(NamedTuple):
    """The form that opens a match. It posts `stake`, `hash`, `pays` and `word` to its address."""

    address: str
    stakes: Sequence[Stake]
    payout_percent: int
    seed_hash: str
    word: str
    # After a match, its stake is the only one: "play again".
    is_rematch: bool


class Inquiry(NamedTuple):
    """A form that changes nothing. It is posted all the same, as LoGD allows no other kind."""

    address: str
    fields: SafeString


@dataclass(frozen=True)
class Page:
    # Where this state can be read again.
    address: str
    content: SafeString
    navs: Sequence[Nav]
    way_back: str
    # While a match is open: "Würfeln" and "Zu Ende würfeln".
    actions: Sequence[Nav] = ()
    offer: Offer | None = None
    inquiry: Inquiry | None = None
    # What stands below the actions and the offer.
    details: SafeString = field(default_factory=SafeString)
    notice: str = ""
    title: str = TITLE
    # Static files that this page needs besides game.css.
    stylesheets: tuple[str, ...] = ()
    # The purse covers no stake at this table.
    is_short_of_gold: bool = False
    # The visit named a table or a match that this player does not have.
    is_not_found: bool = False
