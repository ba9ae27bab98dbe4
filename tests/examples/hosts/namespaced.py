from django.urls import include, path

urlpatterns = [path("games/", include(("wuerfelkrieg.urls", "games")))]
