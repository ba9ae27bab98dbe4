from django.urls import path

from casino.dicehall.linked import stub, views

urlpatterns = [path(stub.ENDPOINT, views.click, name="wuerfelkrieg_bridge")]
