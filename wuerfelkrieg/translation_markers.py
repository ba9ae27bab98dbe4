"""A fresh install's table, listed so that the catalogues get its name."""

from django.utils.translation import pgettext_lazy

TEXTS = [pgettext_lazy("fresh install", "Der große Tisch")]
