from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RecordsConfig(AppConfig):
    name = "wuerfelkrieg.records"
    label = "wuerfelkrieg_records"
    verbose_name = _("Würfelkrieg records")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from wuerfelkrieg.audit import audited
        from wuerfelkrieg.records import audit, recount, screens, totals
        from wuerfelkrieg.signals import duel_moved, match_closed, matches_deleted, player_deleted
        from wuerfelkrieg.ui import menu

        audited.connect(audit.findings)
        match_closed.connect(totals.count)
        duel_moved.connect(totals.count_duel)
        matches_deleted.connect(recount.subtract)
        player_deleted.connect(totals.forget)
        menu.ITEMS.update(screens.ITEMS)
