"""The game on our own site."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.middleware import get_user
from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.backends.utils import csrf_input
from django.urls import get_script_prefix

from casino import fragments
from casino.accounts.models import Player
from casino.accounts.panels import top_up_panel, vitals
from casino.accounts.purse import LocalPurse
from casino.places.models import HOME_PAGE
from wuerfelkrieg import drawing, flow
from wuerfelkrieg.formats.addresses import on_this_site
from wuerfelkrieg.page import Page, Visit

# game.js sends it, and gets the new stage in the same request instead of a redirect.
STAGE_HEADER = "HTTP_WUERFELKRIEG_STAGE"


@login_required
def game(request: HttpRequest) -> HttpResponse:
    player, is_post = _player(request), request.method == "POST"
    fields = request.GET.dict() | request.POST.dict()
    page = flow.respond(Visit(LocalPurse(player), fields, is_post, home=HOME_PAGE))
    status = 404 if page.is_not_found else 200

    if is_post and STAGE_HEADER in request.META:
        headers = {"Content-Location": page.address}
        response = HttpResponse(_stage(request, page), status=status, headers=headers)
    elif is_post and not page.notice:
        response = redirect(on_this_site(page.address))
    else:
        messages = fragments.render("casino/messages.html", messages=get_messages(request))
        context = {"page": page, "stage": _stage(request, page, csrf_input(request), messages)}
        response = render(request, "wuerfelkrieg/page.html", context, status=status)
    # The back button must ask again, or it would show a purse and dice of the past.
    response["Cache-Control"] = "no-store"
    return response


def _stage(request: HttpRequest, page: Page, token: str = "", messages: str = "") -> str:
    button_labels, nav_labels = drawing.labels(page)
    top_up = top_up_panel(request, on_this_site(page.address)) if page.is_short_of_gold else ""
    body = drawing.body(page, button_labels, token, before_offer=top_up)
    return fragments.fill_in(
        "wuerfelkrieg/stage.html",
        {"messages": messages, "body": body, "vitals": vitals(_player(request))},
        navs=tuple(page.navs),
        labels=tuple(nav_labels),
        # The links depend on it.
        mounted_at=get_script_prefix(),
    )


def _player(request: HttpRequest) -> Player:
    """`request.user` without its lazy wrapper, which would tax every attribute."""
    return cast(Player, get_user(request))
