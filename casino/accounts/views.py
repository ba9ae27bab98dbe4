from typing import Any, cast

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from casino.accounts import players, top_up
from casino.accounts.forms import ChangePasswordForm, LoginForm, SignUpForm
from casino.accounts.models import HouseRules, Player
from casino.accounts.sign_up_limit import TooManySignUps, count_sign_up
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.refusal import Refusal


class LoginView(auth_views.LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm
    redirect_authenticated_user = True

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(rules=HouseRules.current(), **context)


class LogoutView(auth_views.LogoutView):
    """A typed address shows the button; only the button logs out."""

    http_method_names = ["get", "post"]
    template_name = "accounts/log_out.html"


class PasswordChangeView(SuccessMessageMixin, auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("home")
    success_message = gettext_lazy("Your password is changed.")


@never_cache
@sensitive_post_parameters("password")
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(_next_page(request))
    rules = HouseRules.current()
    if not rules.sign_up_is_open:
        return render(request, "accounts/sign_up_closed.html", status=403)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    status = 200
    if form.is_valid():
        try:
            count_sign_up(request.META.get("REMOTE_ADDR", ""))
            player = players.create_player(
                form.cleaned_data["username"], form.cleaned_data["password"]
            )
        except TooManySignUps as refusal:
            form.add_error(None, str(refusal))
            status = 429
        except Refusal as refusal:
            form.add_error("username", str(refusal))
        else:
            auth.login(request, player, backend="casino.accounts.backends.PlayerBackend")
            welcome = _("Welcome, %(name)s! %(gold)s gold jingles in your purse.")
            gold = grouped(player.gold or 0)
            messages.success(request, welcome % {"name": player.username, "gold": gold})
            return redirect(_next_page(request))
    context = {"form": form, "rules": rules, "next": _next_page(request)}
    return render(request, "accounts/sign_up.html", context, status=status)


@login_required
def claim_top_up(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            entry = top_up.claim(cast(Player, request.user))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            given = _("With a sigh, the keeper of the house slides %(gold)s gold across to you.")
            messages.success(request, given % {"gold": grouped(entry.amount)})
    return redirect(_next_page(request))


def locked_out(request: HttpRequest, *_unused: object) -> HttpResponse:
    minutes = int(settings.AXES_COOLOFF_TIME.total_seconds()) // 60
    return render(request, "accounts/locked_out.html", {"minutes": minutes}, status=429)


def _next_page(request: HttpRequest) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else reverse("home")
