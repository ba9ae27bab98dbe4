from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tavern.models import Guest


@login_required
def tavern(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        # The database does the sum, so a match in another tab loses nothing.
        Guest.objects.filter(username=request.user.get_username()).update(coins=F("coins") + 5)
        return redirect("tavern")
    return render(request, "tavern.html")
