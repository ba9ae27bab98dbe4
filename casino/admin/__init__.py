"""The site's admin pages. They stand above all apps, since one page may show several."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from casino.admin import groups, house_rules, lookups, places, players  # noqa: F401
from casino.admin.forms import AdminLoginForm

admin.site.site_header = admin.site.site_title = _("The back room")
admin.site.login_form = AdminLoginForm
