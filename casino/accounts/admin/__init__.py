from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from casino.accounts.admin import entries, house_rules, players  # noqa: F401

admin.site.site_header = admin.site.site_title = _("The back room")
