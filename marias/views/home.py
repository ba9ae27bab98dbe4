from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from marias.models import Kind, Sheet

SHEETS_A_PAGE = 20


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Show the start page, with the visitor's own sheets."""
    page = None
    if request.user.is_authenticated:
        own = Sheet.objects.filter(owner=request.user).order_by("-id")
        deals = Count(
            "all_entries", filter=Q(all_entries__kind=Kind.DEAL, all_entries__is_deleted=False)
        )
        listed = own.annotate(deals=deals).prefetch_related("players")
        page = Paginator(listed, SHEETS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "marias/home.html", {"page": page})
