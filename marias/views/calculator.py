from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from marias.forms.deal import CalculatorDealForm
from marias.forms.terms import TermsForm
from marias.terms import Terms


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    """Price one deal. Rules and deal are in the address, so a bookmark keeps the rules."""
    terms_form = TermsForm(request.GET if "rules-preset" in request.GET else None, terms=Terms())
    terms_form.full_clean()
    form = CalculatorDealForm(request.GET if "bid" in request.GET else None, terms=terms_form.terms)
    if form.is_bound and terms_form.errors:  # or the bill would follow rules that nobody chose
        form.add_error(None, _("Correct the rules first."))
    return render(request, "marias/calculator.html", {"form": form, "terms_form": terms_form})
