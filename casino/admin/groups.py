"""Rights: groups, and the permissions that groups and players can be given."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q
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
        """Label a permission in the admin's language. Django stores its name in English."""
        kind = permission.content_type
        rows = model._meta.verbose_name_plural if (model := kind.model_class()) else kind.model
        verb = VERBS.get(permission.codename.removesuffix(f"_{kind.model}"), permission.name)
        return f"{capfirst(rows)}: {verb}"


class OffersUsefulPermissions(admin.ModelAdmin):
    """Offers permissions as checkboxes, and only those of models that have an admin page."""

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if not db_field.many_to_many:
            return super().formfield_for_dbfield(db_field, request, **options)
        if db_field.related_model is Permission:
            options["form_class"] = PermissionsField
        # Bypass the admin's "+" button, which cannot add a checkbox.
        return db_field.formfield(widget=forms.CheckboxSelectMultiple, **options)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **options)
        for name, field in form.base_fields.items():
            if isinstance(field, PermissionsField):
                # One that is held gets a box too, or saving would take it away.
                held = getattr(obj, name).values("pk") if obj else []
                offered = Q(content_type__in=self._kinds_with_a_page()) | Q(pk__in=held)
                field.queryset = Permission.objects.filter(offered).select_related("content_type")
        return form

    def _kinds_with_a_page(self) -> list[ContentType]:
        site = self.admin_site
        shown = {model for model in apps.get_models() if site.is_registered(model)} - {Group}
        shown |= {row.model for model in shown for row in site.get_model_admin(model).inlines}
        return [*ContentType.objects.get_for_models(*shown, for_concrete_models=False).values()]


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(OffersUsefulPermissions, MergingAdmin, auth_admin.GroupAdmin):
    search_fields = ()
    actions = None

    def has_module_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Allow only superusers, since whoever may change a group can raise their own rights."""
        return getattr(request.user, "is_superuser", False)

    has_view_permission = has_add_permission = has_module_permission
    has_change_permission = has_delete_permission = has_module_permission
