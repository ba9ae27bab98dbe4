from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import QuerySet
from django.forms import DateTimeField, DateTimeInput
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from casino.accounts import login_locks, players
from casino.accounts.models import Entry, Player
from casino.accounts.search import name_starts_with
from casino.admin import forms
from casino.admin.correction import correct_gold
from casino.admin.groups import OffersUsefulPermissions
from casino.admin.lookups import EntryAdmin
from casino.bridge.models import Identity, with_gold
from wuerfelkrieg import duels, upkeep
from wuerfelkrieg.adminparts.large_lists import LargeListAdmin
from wuerfelkrieg.adminparts.merging import MergingAdmin
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Duel, Match

RECENT_ROWS = 10
RIGHTS = ["is_staff", "is_superuser", "groups"]


@admin.register(Player)
class PlayerAdmin(OffersUsefulPermissions, MergingAdmin, LargeListAdmin, UserAdmin):
    form = forms.ChangePlayerForm
    add_form = forms.AddPlayerForm
    change_password_form = forms.ResetPasswordForm
    change_user_password_template = "admin/accounts/player/reset_password.html"
    add_form_template = None
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2"]})]
    list_display = ["username", "purse", "is_active", "is_staff", "date_joined", "last_login"]
    list_filter = []
    # One box, since MergingAdmin cannot compare Django's pair for date and time.
    formfield_overrides = {
        models.DateTimeField: {"form_class": DateTimeField, "widget": DateTimeInput}
    }
    search_help_text = _("A player's name, or how it starts.")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(correct_gold)
        gold = path("<int:pk>/gold/", view, {"players": self}, name="accounts_player_gold")
        return [gold, *super().get_urls()]

    @method_decorator(sensitive_post_parameters())
    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        """Skip UserAdmin's demand for the right to change players: this form gives no rights."""
        return self.changeform_view(request, None, form_url, extra_context)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        player = self.get_object(request, unquote(id))
        if player == request.user:
            # That page asks for the old password.
            return redirect("password_change")
        if player and player.is_linked:
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

    def search(self, queryset: QuerySet[Player], term: str) -> QuerySet[Player]:
        return queryset.filter(name_starts_with(term)).order_by("login_key")

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        about = ["username", "name", "purse", "date_joined"]
        if obj.is_linked or obj.is_deleted:
            return [(None, {"fields": about})]
        lock = ["lift_lock"] if login_locks.is_locked_out(obj) else []
        lock += ["banned_until"] if obj.is_banned else []
        login = ["password", "is_active", *lock] if self.has_change_permission(request, obj) else []
        rights = [*RIGHTS, "user_permissions"] if _is_superuser(request) else RIGHTS
        return [
            (None, {"fields": about}),
            (_("Login"), {"fields": [*login, "last_login"]}),
            (_("Rights"), {"fields": rights, "classes": ["collapse"]}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> Any:
        named_elsewhere = ["username", "name"] if obj and obj.is_linked else []
        rights = [] if _is_superuser(request) else RIGHTS
        return ["purse", "date_joined", "last_login", *named_elsewhere, *rights]

    @admin.display(description=_("gold"))
    def purse(self, player: Player) -> str:
        return str(_("on a LoGD server")) if player.gold is None else grouped(player.gold)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        if (player := context["original"]) and player.pk:
            context["may_correct"] = self.has_correct_permission(request, player)
            recent = player.entries.order_by("-number").prefetch_related("made_by")[:RECENT_ROWS]
            ledger = EntryAdmin(Entry, self.admin_site)
            context["entries"] = [
                (entry, ledger.cause(entry), ledger.change(entry), ledger.purse(entry))
                for entry in recent
            ]
            matches = Match.objects.filter(player=player).prefetch_related("table", "duel")
            context["matches"] = matches.order_by("-opened_at")[:RECENT_ROWS]
            posted = duels.with_players().filter(challenger=player).prefetch_related("table")
            context["challenges"] = posted.order_by("-pk")[:RECENT_ROWS]
        return super().render_change_form(request, context, *args, **options)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if not change:
            players.admit(obj)
            return
        if "is_active" in form.changed_data:
            obj.login_epoch += 1
        obj.save()
        if form.cleaned_data.get("groups") and not obj.is_staff:
            hint = _("A group gives nothing until “may use the admin” is ticked as well.")
            self.message_user(request, hint, messages.WARNING)
        if form.cleaned_data.get("lift_lock"):
            login_locks.lift(obj)

    def has_correct_permission(self, request: HttpRequest, obj: Player) -> bool:
        return _is_within_reach(request, obj) and request.user.has_perm("accounts.correct_gold")

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return _is_within_reach(request, obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        is_allowed = obj != request.user and _is_within_reach(request, obj)
        return is_allowed and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """List nothing: no row is removed, so Django need not collect a lifetime of matches."""
        return [], {}, set(), []

    def render_delete_form(self, request: HttpRequest, context: dict[str, Any]) -> Any:
        player = context["object"]
        context["has_duels"] = duels.of(player).filter(state__in=Duel.LIVE).exists()
        context["match"] = Match.objects.open_for(player)
        context["identity"] = with_gold(Identity.objects.filter(player=player)).first()
        context["has_gold_at_stake"] = upkeep.has_gold_at_stake(player)
        return super().render_delete_form(request, context)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        player = self.get_object(request, object_id)
        if request.POST and player and self.has_delete_permission(request, player):
            # End their duels before the view's transaction, which cannot lock rivals in order.
            players.shut_out(player)
        return super().delete_view(request, object_id, extra_context)

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        players.anonymise(obj)


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and request.user.is_superuser


def _is_within_reach(request: HttpRequest, player: Player | None) -> bool:
    """Tell whether the user may edit this player. Only a superuser may edit an admin."""
    if player is None:
        return True
    is_admin = player.is_staff or player.is_superuser
    return not player.is_deleted and (_is_superuser(request) or not is_admin)
