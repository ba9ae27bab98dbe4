"""Draws a page's body, which is the same on every host."""

from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from casino.fragments import render, render_once
from casino.logd.navs import Label, Nav, labels_for
from casino.numbers import grouped
from wuerfelkrieg import typed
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
        buttons = list(zip(page.actions, button_labels, strict=True))
        parts.append(render("wuerfelkrieg/actions.html", buttons=buttons, token=token))
    if page.offer:
        parts.append(_offer(page.offer, button_labels, token))
    if page.inquiry:
        parts.append(render("wuerfelkrieg/inquiry.html", inquiry=page.inquiry, token=token))
    parts += [page.details, render_once("wuerfelkrieg/credit.html")]
    return SafeString(f'<div class="wk">{"".join(parts)}</div>')


def _offer(offer: Offer, button_labels: Sequence[Label], token: str) -> SafeString:
    choice = render_once(
        "wuerfelkrieg/stakes.html",
        stakes=tuple(offer.stakes),
        again=button_labels[0] if offer.is_rematch else None,
    )
    return render(
        "wuerfelkrieg/offer.html",
        offer=offer,
        choice=choice,
        token=token,
        longest_word=typed.LONGEST_WORD,
    )
