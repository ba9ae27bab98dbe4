from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from casino.accounts.admin import entries, groups, house_rules, players  # noqa: F401
from casino.accounts.admin.forms import AdminLoginForm

admin.site.site_header = admin.site.site_title = _("The back room")
admin.site.login_form = AdminLoginForm
