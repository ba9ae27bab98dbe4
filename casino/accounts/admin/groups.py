"""Rights: groups, and the permissions that groups and players can be given."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg.adminparts.merging import MergingAdmin

VERBS = {
    "view": _("view"),
    "add": _("add"),
    "change": _("change"),
    "delete": _("delete"),
    "correct_gold": _("correct gold"),
    "call_off": _("call off"),
}


class PermissionsField(forms.ModelMultipleChoiceField):
    def label_from_instance(self, permission: Any) -> str:
        """Django stores a permission's name in English."""
        kind = permission.content_type
        rows = kind.model_class()._meta.verbose_name_plural
        verb = VERBS.get(permission.codename.removesuffix(f"_{kind.model}"), permission.name)
        return f"{capfirst(rows)}: {verb}"


class OffersUsefulPermissions(admin.ModelAdmin):
    """As boxes to tick. Django makes four for every model, also if no admin page shows it."""

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.related_model is Permission:
            site = self.admin_site
            shown = {model for model in apps.get_models() if site.is_registered(model)} - {Group}
            shown |= {row.model for model in shown for row in site.get_model_admin(model).inlines}
            kinds = ContentType.objects.get_for_models(*shown, for_concrete_models=False).values()
            useful = Permission.objects.filter(content_type__in=kinds).select_related(
                "content_type"
            )
            options |= {"queryset": useful, "form_class": PermissionsField}
        return db_field.formfield(widget=forms.CheckboxSelectMultiple, **options)


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(OffersUsefulPermissions, MergingAdmin, auth_admin.GroupAdmin):
    search_fields = ()
    actions = None

    def has_module_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Whoever may change a group may raise their own rights."""
        return getattr(request.user, "is_superuser", False)

    has_view_permission = has_add_permission = has_module_permission
    has_change_permission = has_delete_permission = has_module_permission
