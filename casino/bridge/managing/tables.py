"""The page on which a server's admin edits a table, and sees what all tables have taken."""

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import construct_change_message
from django.db import transaction
from django.http import QueryDict
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from casino.bridge.calls import Call
from casino.bridge.managing import pages
from casino.bridge.models import NOT_LISTED
from casino.bridge.visit import LinkedVisit
from casino.dicehall.admin import INSIDE_LOGD, STORIES, PlacedTableAdmin, PlacedTableForm
from casino.dicehall.models import Placement, tables_of
from wuerfelkrieg import duels
from wuerfelkrieg.admin.tables import COLOUR_CODES
from wuerfelkrieg.adminparts.forms import WholeNumberField
from wuerfelkrieg.adminparts.merging import MergingForm
from wuerfelkrieg.formats.days import today
from wuerfelkrieg.models import Duel, Table
from wuerfelkrieg.records import report
from wuerfelkrieg.records.periods import Span
from wuerfelkrieg.ui.rendering import Screen

NUMBERS = ["payout_percent", "daily_limit", "news_threshold"]
TERMS = ["name", "is_open", "stakes", *NUMBERS[:2], *INSIDE_LOGD, "allows_duels", NUMBERS[2]]
TEXTS = ["opponent", *STORIES]
MOST_CHALLENGES_SHOWN = 10


class OwnTableForm(MergingForm, PlacedTableForm):
    """The Django admin's form, without the fields that would move the table elsewhere."""

    class Meta:
        model = Table
        fields = [*TERMS, "return_to", *TEXTS]
        field_classes = dict.fromkeys(NUMBERS, WholeNumberField)

    def __init__(self, data: QueryDict | None, table: Table, call: Call) -> None:
        super().__init__(data, instance=table, auto_id=False, use_required_attribute=False)
        self.ways_back = call.ways_back
        way_back = self.fields["return_to"]
        way_back.label = _("Way back")
        way_back.help_text = _("Name the server's page, such as inn.php.")
        if call.module_home:
            way_back.disabled, way_back.help_text = True, call.server.why_no_way_back("")
        self.fields["place"].disabled = True
        self.merged_fields = [name for name in self.merged_fields if not self.fields[name].disabled]
        self.fields["payout_percent"].help_text = _(
            "What a win pays back, the stake included. 200 is even; above it, players gain."
        )
        for field in self.fields.values():
            # A browser would cut a pasted text short without a word.
            field.widget.attrs.pop("maxlength", None)

    def clean_return_to(self) -> str:
        page: str = self.cleaned_data["return_to"]
        if "return_to" in self.changed_data and self.ways_back and page not in self.ways_back:
            raise forms.ValidationError(NOT_LISTED % {"pages": ", ".join(self.ways_back)})
        return page


def manage(visit: LinkedVisit, table: Table, notice: str = "") -> Screen:
    """Show the table's form and the takings, and save the form if it was posted."""
    call = visit.purse.call
    if visit.fields["op"] == "save" and "stakes" in call.form:
        form, notice = _save(visit, table)
        table.refresh_from_db()
    else:
        if visit.fields["op"] == "save":
            notice = _("LoGD did not pass the form on, as after a new day. Check the fields.")
        form = OwnTableForm(None, table, call)
    waiting = duels.with_players().filter(table=table, state__in=Duel.WAITING).order_by("pk")
    return pages.screen(
        "table",
        table,
        notice,
        form=form,
        sections=[(_("Stakes and payout"), [*TERMS, "return_to"]), (_("Texts"), TEXTS)],
        widget=_widget,
        gold_a_day=call.gold_a_day,
        colour_codes=COLOUR_CODES,
        takings=[
            (each, _takings(each, Span.WEEK), _takings(each, Span.ALL_TIME))
            for each in tables_of(call.server)
        ],
        challenges=waiting[:MOST_CHALLENGES_SHOWN],
    )


@transaction.atomic
def _save(visit: LinkedVisit, table: Table) -> tuple[OwnTableForm, str]:
    call, stored = visit.purse.call, Table.objects.select_for_update().filter(pk=table.pk)
    data = QueryDict(mutable=True)
    data.update({name: text.replace("\r\n", "\n") for name, text in call.form.items()})
    form = OwnTableForm(data, stored.get(), call)
    if not form.is_valid():
        return form, _("Nothing was saved. Please mend the marked fields.")
    changes = construct_change_message(form, [], add=False)  # type: ignore[arg-type]
    table = form.save()
    Placement.objects.filter(table=table).update(**{n: form.cleaned_data[n] for n in INSIDE_LOGD})
    if changes:
        pages.record(visit, table, changes)
    slips = PlacedTableAdmin(Table, admin.site).likely_slips(table)
    return OwnTableForm(None, stored.get(), call), " ".join([_("The table is saved."), *slips])


def _takings(table: Table, span: Span) -> int:
    lines = report.lines(report.Selection(span, today(), table))
    return sum(line.takings.take + line.duel_takings.take for line in lines)


def _widget(field: forms.BoundField) -> SafeString:
    """Draw a field with its line breaks as entities, since the skin drops plain ones."""
    return SafeString(str(field).replace("\r\n", "\n").replace("\n", "&#10;"))
