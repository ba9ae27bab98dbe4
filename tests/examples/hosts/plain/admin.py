from django.contrib import admin

from plain.models import Member

admin.site.register(Member)
