from django.http import HttpResponse
from django.urls import include, path

urlpatterns = [
    path("games/", include("wuerfelkrieg.urls")),
    path("tavern/", lambda request: HttpResponse(), name="tavern"),
]
