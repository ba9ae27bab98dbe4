"""The report's page and its download."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg.adminparts.large_lists import ReadOnlyAdmin
from wuerfelkrieg.db.snapshot import snapshot
from wuerfelkrieg.formats import charts, spreadsheet
from wuerfelkrieg.formats.days import today
from wuerfelkrieg.models import Table
from wuerfelkrieg.records import report
from wuerfelkrieg.records.models import Report
from wuerfelkrieg.records.periods import Span
from wuerfelkrieg.records.report import Selection, Takings
from wuerfelkrieg.rules import FACES
from wuerfelkrieg.signals import full_name, owner_asked, owner_of

COLUMNS = [
    _("Matches"),
    _("Players"),
    _("Staked"),
    _("Paid out"),
    _("House take"),
    _("Expected take"),
]


class TableChoice(forms.ModelChoiceField):
    def label_from_instance(self, table: Any) -> str:
        return full_name(table)


class SelectionForm(forms.Form):
    table = TableChoice(
        Table.objects.all(),
        label=_("Table"),
        required=False,
        empty_label=_("all tables"),
    )
    span = forms.TypedChoiceField(label=_("Period"), choices=Span.choices, coerce=Span)
    day = forms.DateField(
        label=_("Around the date"),
        required=False,
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
        widget=forms.TextInput({"type": "date"}),
    )

    def selection(self) -> Selection:
        data = self.cleaned_data
        return Selection(data["span"], data["day"] or today(), data["table"])


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    """Shows the report in place of a model's list."""

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.show)
        return [path("", view, name=f"{self.opts.app_label}_{self.opts.model_name}_changelist")]

    def show(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        defaults = {"span": Span.MONTH.value, "day": today().isoformat()}
        form = SelectionForm(defaults | request.GET.dict())
        context = self.admin_site.each_context(request)
        context |= {"title": _("Würfelkrieg report"), "form": form}
        if form.is_valid() and "csv" in request.GET:
            return _download(form.selection())
        if form.is_valid():
            context |= _figures(form.selection())
        return TemplateResponse(request, "wuerfelkrieg/records/report.html", context)


def _figures(selection: Selection) -> dict[str, Any]:
    with snapshot():
        lines, days = report.lines(selection), report.day_by_day(selection)
    faces = lines[-1].faces if lines else []
    context = {
        "columns": COLUMNS,
        "lines": [(line, line.table and full_name(line.table)) for line in lines],
        "has_duels": any(line.duels for line in lines),
        "chart": _chart(days) if days else "",
        "faces": [
            (face, fell, 100 * fell / sum(faces))
            for face, fell in zip(FACES, faces, strict=False)
            if any(faces)
        ],
        "even_share": 100 / len(FACES),
    }
    if selection.span is not Span.ALL_TIME:
        first, last = selection.bounds
        before, after = first - timedelta(1), last + timedelta(1)
        context |= {"first": first, "last": last, "before": before.isoformat()}
        context["after"] = after.isoformat() if after <= today() else ""
    return context


def _chart(days: dict[date, Takings]) -> str:
    actual, expected = report.running_takes(days)
    return charts.line_chart(
        {gettext("House take"): actual, gettext("Expected take"): expected},
        caption=gettext("The house's take, added up day by day"),
        first_label=date_format(min(days), "SHORT_DATE_FORMAT"),
        last_label=date_format(max(days), "SHORT_DATE_FORMAT"),
    )


def _download(selection: Selection) -> HttpResponse:
    first, last = (None, None) if selection.span is Span.ALL_TIME else selection.bounds
    faces = [gettext("Face %(face)d") % {"face": face} for face in FACES]
    server = _("LoGD server") if owner_asked.has_listeners(Table) else _("Server")
    labels = [_("Table"), server, _("First day"), _("Last day"), *COLUMNS, *faces]
    labels += [_("Duels"), _("Staked in duels"), _("Paid out in duels")]
    rows: list[list[spreadsheet.Cell]] = [[str(label) for label in labels]]
    for line in report.lines(selection):
        table, gold = line.table, line.takings
        row: list[spreadsheet.Cell] = [
            str(table or _("All tables")),
            owner_of(table) if table else None,
            *(first, last, line.matches, line.players),
            *(gold.staked, gold.paid, gold.take, gold.expected_take),
            *line.faces,
            *(line.duels, line.duel_takings.staked, line.duel_takings.paid),
        ]
        rows.append(row)
    name = "-".join(map(str, filter(None, ["wuerfelkrieg", selection.span, first])))
    return spreadsheet.csv_download(f"{name}.csv", rows)
