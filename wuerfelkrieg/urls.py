from django.urls import path
from django.views.generic import RedirectView

from wuerfelkrieg.views import GameView

urlpatterns = [
    path("wuerfelkrieg.php", GameView.as_view(), name="wuerfelkrieg"),
    path("", RedirectView.as_view(pattern_name="wuerfelkrieg", query_string=True)),
]
