from django.contrib import admin
from django.http import HttpResponse
from django.urls import include, path

urlpatterns = [
    path("games/", include("wuerfelkrieg.urls")),
    path("tavern/", lambda request: HttpResponse(), name="tavern"),
    path("login/", lambda request: HttpResponse(), name="login"),
    path("admin/", admin.site.urls),
]
