from django.urls import path

from wuerfelkrieg import views

urlpatterns = [path("wuerfelkrieg.php", views.game, name="wuerfelkrieg")]
