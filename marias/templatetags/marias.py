"""Template filters and tags for amounts, rules and the questions of a form."""

from typing import Any

from django import template
from django.forms import BoundField
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from marias import money
from marias.forms.house_rules import PRESET_NAMES
from marias.forms.terms import changed_rules
from marias.terms import Terms

register = template.Library()


@register.filter
def amount(hundredths: int, currency: str = "") -> str:
    """Format hundredths as money."""
    return money.show(hundredths, get_language(), currency)


@register.filter
def balance(hundredths: int, currency: str = "") -> SafeString:
    """Format hundredths as money with a sign, in the colour of a win or a loss."""
    tone = "good" if hundredths > 0 else "bad" if hundredths < 0 else "even"
    shown = money.show(hundredths, get_language(), currency, signed=True)
    return format_html('<span class="{}">{}</span>', tone, shown)


@register.filter
def terms_summary(terms: Terms) -> str:
    """Name the preset and the base, and say whether there are house rules."""
    text = (
        _("%(preset)s with house rules, base %(base)s")
        if changed_rules(terms)
        else _("%(preset)s, base %(base)s")
    )
    base = amount(terms.base, terms.currency)
    return text % {"preset": PRESET_NAMES[terms.preset].label, "base": base}


@register.filter
def focused_if_wrong(field: BoundField) -> SafeString:
    return field.as_widget(attrs={"autofocus": bool(field.errors)})


@register.inclusion_tag("marias/parts/question.html")
def question(form: Any, name: str) -> dict[str, Any]:
    """Render a question as a row of chips, or nothing if the form does not ask it."""
    if name not in form.fields:
        return {}
    field = form[name]
    # An answer that was not sent, because its question is new, starts at its default.
    answer = field.initial if field.value() is None else field.value()
    chosen = {str(value) for value in answer} if isinstance(answer, list) else {str(answer)}
    return {
        "field": field,
        "type": field.field.widget.input_type,
        "chips": [(chip, str(chip.value) in chosen) for chip in field.field.chips],
        "errors": field.errors if form.shows_errors else [],
    }
