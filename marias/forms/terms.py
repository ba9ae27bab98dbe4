"""The form for the stakes and the rules. A house rule left empty follows the preset."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms
from django.core.validators import RegexValidator
from django.forms import BoundField
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from marias.models import CURRENCY_LENGTH
from marias.settlement import Refused, Rules
from marias.settlement.rules import CAPS, PRESETS, RANGES
from marias.terms import Terms

from .fields import NOT_CHOSEN, Money, Text, WholeNumber, as_typed
from .house_rules import COMMON, FOLDED, HOUSE_RULES, PRESET_NAMES, Explained

MAX_BASE = 10_000_00
MAX_CAP = 1_000_000


class RuleField(NamedTuple):
    field: BoundField
    in_presets: dict[str, str]  # its value in each preset, in words


@dataclass(frozen=True)
class RuleGroup:
    title: str
    rules: list[RuleField]

    @property
    def changed(self) -> int:
        return sum(rule.field.value() not in (None, "") for rule in self.rules)

    @property
    def has_errors(self) -> bool:
        return any(rule.field.errors for rule in self.rules)


class TermsForm(forms.Form):
    """Asks for preset, base, currency and house rules. After validation, `terms` holds them."""

    preset = forms.ChoiceField(
        label=pgettext_lazy("marias", "Rules"),
        choices=[(key, preset.label) for key, preset in PRESET_NAMES.items()],
        error_messages=NOT_CHOSEN,
    )
    currency = Text(
        label=pgettext_lazy("marias", "Currency"),
        max_length=CURRENCY_LENGTH,
        validators=[
            RegexValidator(
                r"^\D+$", gettext_lazy("Enter a currency without digits, such as Kč or €.")
            )
        ],
    )

    prefix = "rules"

    def __init__(self, data: Any = None, *, terms: Terms) -> None:
        super().__init__(data, initial=_initial_answers(terms), label_suffix="")
        self.terms = terms
        self.fields["base"] = self.base_field = base_field()
        for name, rule in HOUSE_RULES.items():
            self.fields[name] = _rule_field(name, rule)

    def presets(self) -> dict[str, Explained]:
        return PRESET_NAMES

    def common(self) -> list[RuleField]:
        return [self._rule(name) for name in COMMON]

    def folded(self) -> Iterator[RuleGroup]:
        for title, rules in FOLDED:
            yield RuleGroup(str(title), [self._rule(name) for name in rules])

    def clean_currency(self) -> str:
        """Pass the currency to the base's field, which is cleaned later and may name it too."""
        currency: str = self.cleaned_data["currency"]
        self.base_field.currency = currency
        return currency

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        try:
            self.terms = Terms(data["preset"], self._rules(), data["base"], data["currency"])
        except Refused as refusal:  # only the raised cap can still be wrong
            message = gettext("The raised cap needs an ordinary cap that is not above it.")
            self.add_error(refusal.field, message)

    def _rules(self) -> Rules:
        data = self.cleaned_data
        changes = {name: data[name] for name in HOUSE_RULES if data[name] is not None}
        cap, raised = changes.get("limit"), PRESETS[data["preset"]].limit_raised
        if cap is not None and raised and not 0 < cap <= raised:
            changes.setdefault(
                "limit_raised", 0
            )  # drop the preset's raised cap, which no longer fits
        changes |= {name: None for name in CAPS if changes.get(name) == 0}
        return Rules.from_dict({"preset": data["preset"], **changes})

    def _rule(self, name: str) -> RuleField:
        in_presets = {key: _in_words(name, getattr(rules, name)) for key, rules in PRESETS.items()}
        return RuleField(self[name], in_presets)


def base_field(currency: str = "") -> Money:
    label, explanation = pgettext_lazy("marias", "Base"), gettext("What a plain game costs.")
    return Money(MAX_BASE, currency, label=label, help_text=explanation)


def _rule_field(name: str, rule: Explained) -> forms.Field:
    shared: dict[str, Any] = {"label": rule.label, "help_text": rule.explanation, "required": False}
    if rule.options is None:
        low, high = RANGES.get(name, (0, MAX_CAP))
        return WholeNumber(low, high, **shared)
    values = {str(value): value for value in rule.options}
    choices = [("", gettext("as in the preset")), *zip(values, rule.options.values(), strict=True)]
    return forms.TypedChoiceField(
        choices=choices, coerce=values.get, empty_value=None, error_messages=NOT_CHOSEN, **shared
    )


def _in_words(name: str, value: str | int | None) -> str:
    if value is None:
        return gettext("no cap")
    options = HOUSE_RULES[name].options
    return str(options[value] if options else value)


def changed_rules(terms: Terms) -> dict[str, Any]:
    """Return the house rules that differ from the preset."""
    ours, preset = terms.rules.to_dict(), PRESETS[terms.preset].to_dict()
    return {name: ours[name] for name in HOUSE_RULES if ours[name] != preset[name]}


def changed_rules_in_words(terms: Terms) -> list[tuple[str, str]]:
    return [
        (str(HOUSE_RULES[name].label), _in_words(name, value))
        for name, value in changed_rules(terms).items()
    ]


def _initial_answers(terms: Terms) -> dict[str, Any]:
    return {
        "preset": terms.preset,
        "base": as_typed(terms.base),
        "currency": terms.currency,
    } | {name: "0" if value is None else str(value) for name, value in changed_rules(terms).items()}
