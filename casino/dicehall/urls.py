from django.urls import path

from casino.dicehall.linked import stub
from casino.dicehall.linked.views import click
from casino.dicehall.views import SiteGameView

urlpatterns = [
    path("wuerfelkrieg.php", SiteGameView.as_view(), name="wuerfelkrieg"),
    path(stub.ENDPOINT, click, name="wuerfelkrieg_bridge"),
]
