"""The game as a page of a Django project."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template import context_processors
from django.template.backends.utils import csrf_input
from django.utils.encoding import escape_uri_path
from django.views import View
from django.views.decorators.csrf import csrf_protect

from wuerfelkrieg.formats import jinja
from wuerfelkrieg.purses import Purse, purse_of
from wuerfelkrieg.ui import flow, rendering
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit

# game.js sends it, and gets the new stage in the same request instead of a redirect.
STAGE_HEADER = "HTTP_WUERFELKRIEG_STAGE"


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
        screen = flow.respond(self.visit_class(purse, fields, may_act=is_post))

        if is_post and STAGE_HEADER in request.META:
            headers = {"Content-Location": screen.address}
            response = HttpResponse(self.stage(purse, screen), headers=headers)
        # A redirect would lose a notice, or the lucky word of a form that only changes the page.
        elif is_post and "op" in fields and not screen.notice:
            response = redirect(self.folder + screen.address)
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
        """Wherever the host has included the game."""
        return escape_uri_path(self.request.path.rpartition("/")[0] + "/")

    @property
    def nonce(self) -> str:
        """The request's Content-Security-Policy nonce, from django-csp or Django 6, or ""."""
        nonce = getattr(self.request, "csp_nonce", None)
        if nonce is None and hasattr(context_processors, "csp"):
            nonce = context_processors.csp(self.request)["csp_nonce"]
        # Both are lazy, and count as false until they have been read.
        return "" if nonce is None else str(nonce)

    def advice_on_gold(self, screen: Screen) -> str:
        """HTML for a player who is short of gold."""
        return ""

    def stage(self, purse: Purse, screen: Screen, token: str = "") -> str:
        advice = self.advice_on_gold(screen) if screen.is_short_of_gold else ""
        body, navs = rendering.render(screen, token, advice)
        context = {"body": body, "navs": navs, "purse": purse, "folder": self.folder}
        return jinja.render(self.stage_template_name, sign=screen.sign, **context)

    def page(self, screen: Screen, stage: str) -> HttpResponse:
        context = {"title": rendering.TITLE, "stylesheets": screen.stylesheets, "stage": stage}
        response = render(self.request, self.template_name, context | {"wk_nonce": self.nonce})
        if b'id="wk-announcer"' not in response.content:
            raise ImproperlyConfigured("wuerfelkrieg/base.html needs a {% block content %}.")
        return response
