from django.urls import path

from wuerfelkrieg.views import GameView

urlpatterns = [path("wuerfelkrieg.php", GameView.as_view(), name="wuerfelkrieg")]
