"""Draws a page's body, which is the same on every host."""

from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from casino.fragments import fill_in, render
from wuerfelkrieg import typed
from wuerfelkrieg.formats.navs import Label, Nav, labels_for
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.page import Offer, Page


def labels(page: Page) -> tuple[Sequence[Label], Sequence[Label]]:
    """Of the page's buttons and of its navs, which share its hotkeys."""
    buttons = list(page.actions)
    if page.offer and page.offer.is_rematch:
        again = _("A?Again for %(stake)s gold") % {"stake": grouped(page.offer.stakes[0].amount)}
        buttons.append(Nav(again, page.offer.address))
    found = labels_for([*buttons, *page.navs])
    return found[: len(buttons)], found[len(buttons) :]


def body(
    page: Page, button_labels: Sequence[Label], token: str = "", before_offer: str = ""
) -> SafeString:
    """The host may add HTML of its own: a hidden field in every form, and a word on gold."""
    parts = [page.content, before_offer]
    if page.notice:
        parts.insert(0, format_html('<p class="wk-notice" data-announce>{}</p>', page.notice))
    if page.actions:
        parts.append(_actions(page.actions, button_labels, token))
    if page.offer:
        parts.append(_offer(page.offer, button_labels, token))
    if page.inquiry:
        parts.append(render("wuerfelkrieg/inquiry.html", inquiry=page.inquiry, token=token))
    blanks = {"above": SafeString("".join(parts)), "details": page.details}
    return fill_in("wuerfelkrieg/body.html", blanks)


def _actions(actions: Sequence[Nav], button_labels: Sequence[Label], token: str) -> SafeString:
    first, second = button_labels
    blanks = {"first_address": actions[0].url, "second_address": actions[1].url, "token": token}
    return fill_in("wuerfelkrieg/actions.html", blanks, first=first, second=second)


def _offer(offer: Offer, button_labels: Sequence[Label], token: str) -> SafeString:
    return fill_in(
        "wuerfelkrieg/offer.html",
        {"token": token, "seed_hash": offer.seed_hash, "word": offer.word},
        address=offer.address,
        stakes=tuple(offer.stakes),
        payout_percent=offer.payout_percent,
        again=button_labels[0] if offer.is_rematch else None,
        longest_word=typed.LONGEST_WORD,
    )
