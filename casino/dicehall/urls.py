from django.urls import path

from casino.dicehall.views import SiteGameView

urlpatterns = [path("wuerfelkrieg.php", SiteGameView.as_view(), name="wuerfelkrieg")]
