"""Lists the label of the inn's link to Mariáš, so that `makemessages` finds it."""

from django.utils.translation import pgettext_lazy

TEXTS = [pgettext_lazy("fresh install", "M?Mariáš anschreiben")]
