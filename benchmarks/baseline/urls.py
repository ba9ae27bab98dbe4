from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.urls import path

from benchmarks.baseline.models import Purse


@login_required
def click(request: HttpRequest) -> HttpResponse:
    changed = Purse.objects.filter(pk=request.user.pk).update(gold=F("gold") + 1)
    return HttpResponse(f"changed {changed}")


urlpatterns = [path("click", click)]
