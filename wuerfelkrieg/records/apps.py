from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RecordsConfig(AppConfig):
    name = "wuerfelkrieg.records"
    label = "wuerfelkrieg_records"
    verbose_name = _("Würfelkrieg records")
