"""A fresh install's texts are stored in German, and translated until an admin rewrites them."""

from django.utils.translation import pgettext_lazy

# Listed so that the catalogues get them.
TEXTS = [
    pgettext_lazy("fresh install", "Das Casino"),
    pgettext_lazy("fresh install", "Die Kneipe"),
    pgettext_lazy("fresh install", "Spiele"),
    pgettext_lazy("fresh install", "W?Würfelkrieg spielen"),
    pgettext_lazy("fresh install", "Der Tisch am Kamin"),
    pgettext_lazy("fresh install", "Wege"),
    pgettext_lazy("fresh install", "K?Zur Kneipe"),
    pgettext_lazy("fresh install", "C?Zum Casino"),
    pgettext_lazy(
        "fresh install",
        "Schwere Vorhänge schlucken den Lärm der Gasse. Unter rußigen Leuchtern klimpert "
        "`^Gold`0, und irgendwo verflucht ein Zwerg sein Glück.`n`nAm Tisch in der Mitte "
        "klappern drei Würfel im Lederbecher. Ein Stuhl ist noch frei.",
    ),
    pgettext_lazy(
        "fresh install",
        "Es riecht nach Braten, Bier und nassem Hund. Am `qKamin`0 wird um kleine Münze "
        "gewürfelt, und in der Ecke streiten drei Fuhrleute beim Kartenspiel darüber, wer wem "
        "wie viel schuldet.",
    ),
]
