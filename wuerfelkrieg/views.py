"""The game on our own site."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.backends.utils import csrf_input
from django.urls import get_script_prefix

from casino import fragments
from casino.accounts.models import Player
from casino.accounts.purse import LocalPurse
from casino.accounts.templatetags.top_up import top_up_panel
from casino.addresses import on_this_site
from casino.places.models import HOME_SLUG
from wuerfelkrieg import drawing, flow
from wuerfelkrieg.page import Page, Visit

# game.js sends it, and gets the new stage in the same request instead of a redirect.
STAGE_HEADER = "HTTP_WUERFELKRIEG_STAGE"


@login_required
def game(request: HttpRequest) -> HttpResponse:
    player, is_post = cast(Player, request.user), request.method == "POST"
    fields = request.GET.dict() | request.POST.dict()
    page = flow.respond(Visit(LocalPurse(player), fields, is_post, home=f"{HOME_SLUG}.php"))
    status = 404 if page.is_not_found else 200

    if is_post and STAGE_HEADER in request.META:
        stage = fragments.render("wuerfelkrieg/stage.html", **_stage(request, page))
        response = HttpResponse(stage, status=status, headers={"Content-Location": page.address})
    elif is_post and not page.notice:
        response = redirect(on_this_site(page.address))
    else:
        context = _stage(request, page, token=csrf_input(request))
        response = render(request, "wuerfelkrieg/page.html", context, status=status)
    # The back button must ask again, or it would show a purse and dice of the past.
    response["Cache-Control"] = "no-store"
    return response


def _stage(request: HttpRequest, page: Page, token: str = "") -> dict[str, object]:
    button_labels, nav_labels = drawing.labels(page)
    top_up = top_up_panel(request, on_this_site(page.address)) if page.is_short_of_gold else ""
    return {
        "page": page,
        "body": drawing.body(page, button_labels, token, before_offer=top_up),
        "nav_box": fragments.render_once(
            "wuerfelkrieg/navs.html",
            navs=tuple(page.navs),
            labels=tuple(nav_labels),
            # The links depend on it.
            mounted_at=get_script_prefix(),
        ),
        "player": request.user,
    }
