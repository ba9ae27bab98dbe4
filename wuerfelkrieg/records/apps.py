from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RecordsConfig(AppConfig):
    name = "wuerfelkrieg.records"
    label = "wuerfelkrieg_records"
    verbose_name = _("Würfelkrieg records")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from wuerfelkrieg import signals
        from wuerfelkrieg.records import recount, screens, totals
        from wuerfelkrieg.ui import menu

        signals.audited.connect(recount.findings)
        signals.match_closed.connect(totals.count)
        signals.duel_moved.connect(totals.count_duel)
        signals.matches_deleted.connect(recount.subtract)
        signals.player_deleted.connect(totals.forget)
        menu.ITEMS.update(screens.ITEMS)
