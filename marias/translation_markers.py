"""The inn's nav on a fresh install, listed so that the catalogues get it."""

from django.utils.translation import pgettext_lazy

TEXTS = [pgettext_lazy("fresh install", "M?Mariáš anschreiben")]
