"""Admin lists that take the same time at any size: no count, no sorting, indexed search only."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest

from wuerfelkrieg.adminparts.history import TranslatedHistoryAdmin

LAST_PAGE = 1_000_000


class SearchForm(forms.Form):
    q = forms.CharField(required=False, strip=False, max_length=200)


class UncountedChangeList(ChangeList):
    search_form_class = SearchForm

    def get_results(self, request: HttpRequest) -> None:
        if not 1 <= self.page_num <= LAST_PAGE:
            raise IncorrectLookupParameters
        size = self.list_per_page
        start = (self.page_num - 1) * size
        # One row more than fits tells whether a next page exists.
        rows = list(self.queryset[start : start + size + 1])
        self.result_list = rows[:size]
        self.result_count = self.full_result_count = len(self.result_list)
        self.show_admin_actions = True
        self.can_show_all = self.multi_page = False
        self.previous_page = self._page(self.page_num - 1) if start else ""
        self.next_page = self._page(self.page_num + 1) if len(rows) > size else ""

    def _page(self, number: int) -> str:
        return self.get_query_string({PAGE_VAR: number})


class LargeListAdmin(admin.ModelAdmin):
    """A list page for large tables. A subclass implements `search`, and prefetches its columns."""

    change_list_template = "wuerfelkrieg/admin/large_list.html"
    list_per_page = 50
    # A join would tempt the database to sort the whole table.
    list_select_related = ()
    ordering = ["-pk"]
    sortable_by = ()
    show_facets = admin.ShowFacets.NEVER
    actions = None
    # It only makes the search box appear.
    search_fields = ["pk"]
    # Only the offered filters: `?seed__startswith=` would spell out a secret.
    allowed_lookups: list[str] = []

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[ChangeList]:
        return UncountedChangeList

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.allowed_lookups

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = search_term.strip().replace("\0", "")
        return self.search(queryset, term) if term else queryset, False

    def search(self, queryset: QuerySet[Any], term: str) -> QuerySet[Any]:
        raise NotImplementedError


class ReadOnlyAdmin(TranslatedHistoryAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
