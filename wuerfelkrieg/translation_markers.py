"""A fresh install's table, listed so that the catalogues get its name in either language."""

from django.utils.translation import pgettext_lazy

TEXTS = [
    pgettext_lazy("fresh install", "Der große Tisch"),
    pgettext_lazy("fresh install", "The big table"),
]
