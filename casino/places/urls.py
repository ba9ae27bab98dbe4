from django.urls import path

from casino.places import views

urlpatterns = [path("<slug:slug>.php", views.place, name="place")]
