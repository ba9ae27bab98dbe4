import json
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext


class TranslatedHistoryAdmin(admin.ModelAdmin):
    """Shows the history page in the reader's language. Log plain messages in English.

    Django logs a field's label as "Display name", which the catalogues know as "display name".
    """

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        page: Any = super().history_view(request, object_id, extra_context)
        for entry in getattr(page, "context_data", {}).get("action_list", ()):
            if entry.change_message.startswith("[{"):
                changes = json.loads(entry.change_message, object_hook=_with_translated_fields)
                entry.change_message = json.dumps(changes)
            elif entry.change_message:
                entry.change_message = gettext(entry.change_message)
        return page


def _with_translated_fields(change: dict[str, Any]) -> dict[str, Any]:
    for position, label in enumerate(change.get("fields", ())):
        if gettext(label) == label:
            change["fields"][position] = capfirst(gettext(label[:1].lower() + label[1:]))
    return change
