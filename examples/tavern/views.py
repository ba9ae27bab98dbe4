from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tavern.models import Guest


@login_required
def tavern(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        guest = cast(Guest, request.user)
        guest.coins += 5
        guest.save()
        return redirect("tavern")
    return render(request, "tavern.html")
