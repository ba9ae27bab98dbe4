from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from casino.accounts.models import HouseRules
from casino.ops import disks


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        HouseRules.objects.exists()
    except (DatabaseError, InterfaceError):
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    if (file := disks.sqlite_file()) and disks.why_unwritable(file.parent):
        return HttpResponse("disk full or read-only\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
