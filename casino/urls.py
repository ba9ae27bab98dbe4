from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from casino.bridge import signing
from casino.bridge.click import click
from casino.dicehall.views import SiteGameView
from casino.http import errors
from casino.http.language import set_language
from casino.ops import health
from casino.places.views import place

handler400 = errors.bad_request
handler500 = errors.server_error

urlpatterns = [
    path("wuerfelkrieg.php", SiteGameView.as_view(), name="wuerfelkrieg"),
    path(signing.ENDPOINT, click, name="wuerfelkrieg_bridge"),
    path("", RedirectView.as_view(pattern_name="place"), {"slug": "casino"}, name="home"),
    path("", include("casino.accounts.urls")),
    path("language/", set_language, name="set_language"),
    path("healthz", health.healthz),
    # The admin's own form saves the whole player, and could undo a ban that lands meanwhile.
    path("admin/password_change/", RedirectView.as_view(pattern_name="password_change")),
    path("admin/", admin.site.urls),
    path("marias/", include("marias.urls")),
    # Last, because any other NAME.php is a place.
    path("<slug:slug>.php", place, name="place"),
]
