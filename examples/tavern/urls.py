from django.contrib import admin
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path
from django.views.generic import RedirectView

from tavern.views import tavern

urlpatterns = [
    path("games/", include("wuerfelkrieg.urls")),
    path("", RedirectView.as_view(pattern_name="tavern")),
    path("tavern/", tavern, name="tavern"),
    path("login/", LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("admin/", admin.site.urls),
]
