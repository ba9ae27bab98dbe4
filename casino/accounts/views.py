"""The account pages. Only `authenticate` checks a password, so every wrong one is counted."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import cast

from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.debug import sensitive_post_parameters

from casino.accounts import names, players, top_up
from casino.accounts.forms import ChangePasswordForm, DeleteAccountForm, LoginForm, SignUpForm
from casino.accounts.models import HouseRules, Player
from casino.accounts.sign_up_limit import count_sign_up
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.refusal import Refusal

View = Callable[..., HttpResponseBase]

SIGN_UP_MAY_REPEAT_FOR = timedelta(minutes=5)


def redirect_if_logged_in(view: View) -> View:
    """Redirect a logged-in player before the CSRF check, which a form sent twice would fail."""

    @csrf_exempt
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if request.user.is_authenticated:
            return redirect(_next_page(request))
        return csrf_protect(view)(request)

    return guarded


log_in = auth_views.LoginView.as_view(
    template_name="accounts/login.html",
    form_class=LoginForm,
    extra_context={"rules": HouseRules.current},
)
# Shows a button on GET, and logs out on POST.
log_out = auth_views.LogoutView.as_view(
    template_name="accounts/log_out.html", http_method_names=["get", "post"]
)


@never_cache
@sensitive_post_parameters()
@redirect_if_logged_in
def sign_up(request: HttpRequest) -> HttpResponse:
    rules = HouseRules.current()
    if not rules.sign_up_is_open:
        return render(request, "accounts/sign_up_closed.html", status=403)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    player = _admit(request, form) if form.is_valid() else None
    if form.has_error("username", "taken"):
        player = _just_signed_up(request)
    if player:
        auth.login(request, player, backend="casino.accounts.backends.PlayerBackend")
        welcome = _("Welcome, %(name)s! %(gold)s gold jingles in your purse.")
        gold = grouped(player.gold or 0)
        messages.success(request, welcome % {"name": player.username, "gold": gold})
        return redirect(_next_page(request))
    context = {"form": form, "rules": rules, "next": _next_page(request)}
    status = 429 if form.non_field_errors() else 200
    return render(request, "accounts/sign_up.html", context, status=status)


def _admit(request: HttpRequest, form: SignUpForm) -> Player | None:
    player = Player(username=form.cleaned_data["username"])
    player.set_password(form.cleaned_data["password"])
    try:
        # The player is stored first, so that a form sent twice fails on the name, uncounted.
        with transaction.atomic():
            players.admit(player)
            count_sign_up(request)
    except ValidationError as too_many:
        form.add_error(None, too_many)
    except Refusal as refusal:
        form.add_error("username", ValidationError(str(refusal), code="taken"))
    return None if form.errors else player


def _just_signed_up(request: HttpRequest) -> Player | None:
    """Authenticate the player whom this form created a moment ago, when it is sent twice."""
    login = LoginForm(request, request.POST)
    new = Player.objects.filter(date_joined__gt=timezone.now() - SIGN_UP_MAY_REPEAT_FOR)
    is_new = new.filter(login_key=names.login_key(request.POST["username"])).exists()
    return login.get_user() if is_new and login.is_valid() else None


@never_cache
@sensitive_post_parameters()
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(request, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    if not form.store():
        return auth_views.redirect_to_login(reverse("home"))
    auth.update_session_auth_hash(request, form.user)
    messages.success(request, _("Your password is changed."))
    return redirect("home")


@never_cache
@sensitive_post_parameters()
@login_required(redirect_field_name=None)  # after a second tap, the next login must not lead here
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            players.delete_own_account(cast(Player, request.user))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            auth.logout(request)
            messages.success(request, _("Your account is deleted. Farewell!"))
            return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})


@login_required
def claim_top_up(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            entry = top_up.claim(cast(Player, request.user))
        except Refusal as refusal:
            messages.info(request, str(refusal))
        else:
            given = _("With a sigh, the keeper of the house slides %(gold)s gold across to you.")
            messages.success(request, given % {"gold": grouped(entry.amount)})
    return redirect(_next_page(request))


def _next_page(request: HttpRequest) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else reverse("home")
