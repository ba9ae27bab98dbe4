from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from tavern.models import Guest

FIELDSETS = [*(UserAdmin.fieldsets or ()), ("Tavern", {"fields": ["coins"]})]

admin.site.register(Guest, UserAdmin, list_display=["username", "coins"], fieldsets=FIELDSETS)
