from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from tavern.models import Guest

admin.site.register(Guest, UserAdmin, list_display=["username", "coins"])
