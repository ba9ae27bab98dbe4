from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group

from wuerfelkrieg.adminparts.merging import MergingAdmin

admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(MergingAdmin, auth_admin.GroupAdmin):
    search_fields = ()
