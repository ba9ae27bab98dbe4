"""The game as a page of a Django project."""

import re
from typing import Any
from urllib.parse import quote

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template import context_processors
from django.template.backends.utils import csrf_input
from django.utils.encoding import escape_uri_path, iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString
from django.views import View
from django.views.decorators.csrf import csrf_protect

from wuerfelkrieg.formats import jinja
from wuerfelkrieg.models import Table
from wuerfelkrieg.purses import Purse, purse_of
from wuerfelkrieg.ui import flow, rendering
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit

# game.js sends it, and gets the new stage in the same request instead of a redirect.
STAGE_HEADER = "HTTP_WUERFELKRIEG_STAGE"
# Users' text is escaped, quotes included, so only our own templates can match this.
LINK_TO_THE_GAME = re.compile(r'(?:href|action)="[^"?]*wuerfelkrieg\.php[^"#]*')


class GameView(View):
    visit_class = Visit
    # The whole page, in Django's template language, and the part that a click replaces, in Jinja.
    template_name = "wuerfelkrieg/page.html"
    stage_template_name = "wuerfelkrieg/stage.html"

    @classmethod
    def as_view(cls, **options: Any) -> Any:
        # The game's own transactions are short, and begin with the lock that SQLite needs first.
        return transaction.non_atomic_requests(csrf_protect(super().as_view(**options)))

    def respond(self, request: HttpRequest) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        purse, is_post = purse_of(request.user), request.method == "POST"
        fields = request.GET.dict() | request.POST.dict()
        self.came_from = _safe_next(request, request.GET.get("next", ""))
        screen = flow.respond(self.visit_class(purse, fields, is_post, self.came_from))

        if is_post and STAGE_HEADER in request.META:
            headers = {"Content-Location": self.with_next(screen.address)}
            response = HttpResponse(self.stage(purse, screen), headers=headers)
        # A redirect would lose a notice, or the lucky word of a form that only changes the page.
        elif is_post and "op" in fields and not screen.notice:
            response = redirect(self.folder + self.with_next(screen.address))
        else:
            response = self.page(screen, self.stage(purse, screen, csrf_input(request)))
        if screen.is_not_found:
            response.status_code = 404
        # The back button must ask again, or it would show a purse and dice of the past.
        response["Cache-Control"] = "no-store"
        return response

    get = post = respond

    @property
    def folder(self) -> str:
        """The path under which the host has included the game, such as "/games/"."""
        return escape_uri_path(self.request.path.rpartition("/")[0] + "/")

    @property
    def nonce(self) -> str:
        """The request's Content-Security-Policy nonce, from django-csp or Django 6, or ""."""
        nonce = getattr(self.request, "csp_nonce", None)
        if nonce is None and hasattr(context_processors, "csp"):
            nonce = context_processors.csp(self.request)["csp_nonce"]
        # Both are lazy, and count as false until they have been read.
        return "" if nonce is None else str(nonce)

    def with_next(self, address: str, ampersand: str = "&") -> str:
        """Pass this visit's `next` on to one of the game's addresses."""
        mark = ampersand if "?" in address else "?"
        return f"{address}{mark}next={quote(self.came_from)}" if self.came_from else address

    def advice_on_gold(self, screen: Screen) -> str:
        """Return HTML for a player who is short of gold."""
        return ""

    def stage(self, purse: Purse, screen: Screen, token: str = "") -> str:
        advice = self.advice_on_gold(screen) if screen.is_short_of_gold else ""
        body, navs = rendering.render(screen, token, advice)
        context = {"body": body, "navs": navs, "purse": purse, "folder": self.folder}
        html = jinja.render(self.stage_template_name, sign=screen.sign, **context)
        if not self.came_from:
            return html
        return SafeString(LINK_TO_THE_GAME.sub(lambda link: self.with_next(link[0], "&amp;"), html))

    def page(self, screen: Screen, stage: str) -> HttpResponse:
        context = {"title": rendering.TITLE, "stylesheets": screen.stylesheets, "stage": stage}
        response = render(self.request, self.template_name, context | {"wk_nonce": self.nonce})
        if b'id="wk-announcer"' not in response.content:
            raise ImproperlyConfigured("wuerfelkrieg/base.html needs a {% block content %}.")
        return response


def _safe_next(request: HttpRequest, address: str) -> str:
    """Return the address if it lies on this host and a match can store it, else ""."""
    if not (address and url_has_allowed_host_and_scheme(address, request.get_host())):
        return ""
    try:
        return str(Table._meta.get_field("return_to").clean(iri_to_uri(address), None))
    except ValidationError:
        return ""
