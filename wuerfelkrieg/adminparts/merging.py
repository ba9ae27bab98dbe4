"""Admin forms that never undo what has changed since they were opened.

Each field carries the value that its page showed. A field that the admin left alone keeps what is
stored now. One that both sides changed is an error, until the admin saves a second time.
"""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.utils import unquote
from django.db import router, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from wuerfelkrieg.adminparts.history import TranslatedHistoryAdmin


class MergingAdmin(TranslatedHistoryAdmin):
    """A ModelAdmin whose forms merge in that way, custom fields and inlines included."""

    class Media:
        # So that no tick or choice survives the back button, in any host's admin.
        js = ["wuerfelkrieg/back.js"]

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        if request.method != "POST" or object_id is None:
            return super().changeform_view(request, object_id, form_url, extra_context)
        with transaction.atomic(router.db_for_write(self.model)):
            # Two admins may save at one instant.
            if row := self.get_object(request, unquote(object_id)):
                self.model._default_manager.select_for_update().filter(pk=row.pk).exists()
            return super().changeform_view(request, object_id, form_url, extra_context)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        return _merging(super().get_form(request, obj, change=change, **options))

    def get_formsets_with_inlines(self, request: HttpRequest, obj: Any = None) -> Iterator[Any]:
        for formset, inline in super().get_formsets_with_inlines(request, obj):
            formset.form = _merging(formset.form)
            # Without JavaScript too, Back must not tick "Delete" on the row that moved up.
            formset.deletion_widget = forms.CheckboxInput({"autocomplete": "off"})
            yield formset, inline

    def get_formset_kwargs(self, request: HttpRequest, obj: Any, inline: Any, prefix: str) -> Any:
        options = super().get_formset_kwargs(request, obj, inline, prefix)
        if "data" in options and not obj._state.adding:
            rows = inline.get_formset(request, obj)(instance=obj, queryset=options["queryset"])
            stored = {str(row.pk) for row in rows.get_queryset()}
            if _drop_deleted_rows(options["data"], prefix, inline.opts.pk.name, stored):
                gone = _("%(rows)s: what was removed while the page was open stays removed.")
                gone %= {"rows": capfirst(inline.verbose_name_plural)}
                self.message_user(request, gone, messages.WARNING)
        return options


class MergingForm(forms.BaseModelForm):
    data: Any

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A program that posts no shown values means every field as it sends it.
        is_from_page = not self.is_bound or any(key.startswith("initial-") for key in self.data)
        self.merged_fields = []
        if is_from_page and not self.instance._state.adding:
            for name, field in self.fields.items():
                if not (field.disabled or field.widget.is_hidden):
                    field.show_hidden_initial = True
                    self.merged_fields.append(name)
                    # After Back, a browser would put old ticks beside the new shown values.
                    control: Any = getattr(field.widget, "widget", field.widget)
                    control.attrs["autocomplete"] = "off"

    def full_clean(self) -> None:
        if not (self.is_bound and self.merged_fields):
            return super().full_clean()
        self.data = self.data.copy()
        for name in self.merged_fields:
            # An empty selection posts nothing, and Django would take the new one for the shown.
            self.data.setlistdefault(self[name].html_initial_name)
        stale = [self[name] for name in self.merged_fields if _is_stale(self[name])]
        left_alone = [bound.field for bound in stale if bound.name not in self.changed_data]
        # A disabled field cleans to the stored value.
        for field in left_alone:
            field.disabled = True
        super().full_clean()
        for bound in stale:
            if bound.field.has_changed(bound.initial, bound.data):
                self._report_clash(bound)
        for field in left_alone:
            field.disabled = False

    def _report_clash(self, bound: forms.BoundField) -> None:
        stored = _stored(bound)
        labels = {str(key): str(label) for key, label in getattr(bound.field, "choices", ())}
        now = ", ".join(labels.get(text, text) for text in stored)
        clash = _("This became “%(now)s” while the page was open. Save again to overwrite it.")
        self.add_error(bound.name, clash % {"now": now})
        self.data.setlist(bound.html_initial_name, stored)


def _merging(form: type[forms.ModelForm]) -> type[forms.ModelForm]:
    return type(form.__name__, (MergingForm, form), {})


def _stored(bound: forms.BoundField) -> list[str]:
    value = bound.field.prepare_value(bound.initial)
    return _texts(bound.field.hidden_widget().format_value(value))


def _is_stale(bound: forms.BoundField) -> bool:
    widget, form = bound.field.hidden_widget(), bound.form
    shown = _texts(widget.value_from_datadict(form.data, form.files, bound.html_initial_name))
    # Browsers rewrite line ends.
    return sorted(map(str.splitlines, shown)) != sorted(map(str.splitlines, _stored(bound)))


def _texts(value: Any) -> list[str]:
    return [str(each) for each in (value if isinstance(value, list) else [value]) if each]


def _drop_deleted_rows(data: Any, prefix: str, pk_name: str, stored: set[str]) -> bool:
    """Drop an inline's posted rows that are no longer stored. Django would fail a hidden field."""
    counts = [f"{prefix}-INITIAL_FORMS", f"{prefix}-TOTAL_FORMS"]
    try:
        initial, total = (min(int(data[key]), forms.formsets.DEFAULT_MAX_NUM) for key in counts)
    except (KeyError, ValueError):
        return False
    kept = [
        n for n in range(total) if n >= initial or data.get(f"{prefix}-{n}-{pk_name}") in stored
    ]
    if len(kept) == total:
        return False
    posted = {key: data.pop(key) for key in list(data) if re.search(rf"{prefix}-\d+-", key)}
    for new, old in enumerate(kept):
        for key, values in posted.items():
            if f"{prefix}-{old}-" in key:
                data.setlist(key.replace(f"{prefix}-{old}-", f"{prefix}-{new}-"), values)
    data[counts[0]], data[counts[1]] = str(initial - total + len(kept)), str(len(kept))
    return True
