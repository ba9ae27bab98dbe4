"""A fresh install's nav and its second table, listed so that the catalogues get them."""

from django.utils.translation import pgettext_lazy

PLAY_LABEL = "W?Würfelkrieg spielen"

TEXTS = [
    pgettext_lazy("fresh install", "W?Würfelkrieg spielen"),
    pgettext_lazy("fresh install", "Der Tisch am Kamin"),
]
