"""The base class of the panel's lists, and their filters.

A list accepts only the filters that it declares in `lookups`. By default Django filters by any
column, so `?board_text__startswith=…` would reveal hidden cards, and `?password__startswith=…` a
password's hash.
"""

import re
from collections.abc import Callable, Mapping
from copy import copy
from datetime import UTC, datetime
from functools import wraps
from typing import Any, Self

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, QueryDict
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from kosynka.panel import history
from kosynka.panel.forms import ChangedFieldsForm
from kosynka.panel.paging import KeyChangeList, KeyPaginator
from kosynka.panel.registry import DEFAULT_MENU_ORDER

Lookups = Mapping[str, forms.Field]

SWITCH = forms.ChoiceField(choices=[(text, text) for text in ("0", "1", "False", "True")])
_ADMIN_PARAMETERS = ("q", "p", "o", "e", "all", "_popup", "_to_field", "_facets")
_TEXT = forms.CharField(max_length=200)
_SAME_LETTERS = {"е": "ё", "ё": "е"}
MAX_SELECTED = 500  # an action changes rows one by one, and the request must not time out


class MomentField(forms.DateTimeField):
    def to_python(self, value: Any) -> datetime | None:
        try:
            moment: datetime | None = super().to_python(value)
            return moment and moment.astimezone(UTC)
        except OverflowError:
            raise ValidationError(self.error_messages["invalid"]) from None


def date_lookups(field: str) -> Lookups:
    moments: dict[str, forms.Field] = {f"{field}__{end}": MomentField() for end in ("gte", "lt")}
    return moments | {f"{field}__isnull": SWITCH}


def check_query(query: QueryDict, lookups: Lookups) -> tuple[QueryDict, list[str]]:
    """Return the valid parameters, normalised, and error messages for the others."""
    usable, errors = QueryDict(mutable=True), []
    for name, values in query.lists():
        field = _TEXT if name in _ADMIN_PARAMETERS else lookups.get(name.removesuffix("__exact"))
        try:
            if field is None:
                raise ValidationError(_("This list has no such filter."))
            # A form sends its blank inputs too. A blank `all` is how Django asks for every row.
            if given := [value for value in values if value or name == "all"]:
                usable.setlist(name, [value and str(field.clean(value)) for value in given])
        except ValidationError as error:
            # Messages travel in a cookie, so they are kept short.
            errors.append(Truncator(f"“{name[:40]}”: {' '.join(error.messages)}").chars(200))
    return usable, errors[:3]


class DateRangeFilter(admin.DateFieldListFilter):
    """Django's preset date ranges, plus a form for a custom one."""

    template = "panel/date_filter.html"

    def __init__(self, field: Any, request: HttpRequest, *others: Any, **named: Any) -> None:
        super().__init__(field, request, *others, **named)
        self.ends = [
            (label, name, request.GET.get(name, "")[:10])
            for label, name in (
                (_("From"), self.lookup_kwarg_since),
                (_("Before"), self.lookup_kwarg_until),
            )
        ]
        self.kept = [
            (name, value)
            for name, values in request.GET.lists()
            for value in values
            if name != "p" and not name.startswith(self.field_generic)
        ]


def contains(column: str, term: str) -> Q:
    """A case-insensitive search. `icontains` handles only ASCII on SQLite and in the C locale."""
    pattern = ""
    for char in term.strip():
        letters = {char.lower(), _SAME_LETTERS.get(char.lower(), char)}
        spellings = sorted(letters | {letter.upper() for letter in letters})
        pattern += f"(?:{'|'.join(map(re.escape, spellings))})"
    return Q(**{f"{column}__regex": pattern}) if pattern else Q()


class ListAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """A list that stays fast when it is long, and validates its query string."""

    request: HttpRequest
    lookups: Lookups = {}
    menu_order = DEFAULT_MENU_ORDER
    unlimited_actions: tuple[str, ...] = ()

    change_form_template = "panel/row.html"
    change_list_template = "panel/list.html"
    form = ChangedFieldsForm
    list_per_page = 50
    paginator = KeyPaginator
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        view = super(ListAdmin, self._with_request(request)).changelist_view
        response: HttpResponse = self.checked(view)(request, extra_context)
        return response

    def changeform_view(self, request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponse:
        view = super(ListAdmin, self._with_request(request)).changeform_view
        return view(request, *arguments, **named)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        response: Any = super().history_view(request, object_id, extra_context)
        for entry in getattr(response, "context_data", {}).get("action_list", ()):
            # Only for Django's template to show. Nothing is saved.
            entry.change_message = history.translated_message(entry)
            entry.user = type(entry.user)(username=history.author(entry))
        return response

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """Saving a page with nothing changed is not worth an entry."""
        return super().log_change(request, obj, message) if message else None

    def _with_request(self, request: HttpRequest) -> Self:
        """A copy that holds the request, since Django does not pass it to column methods."""
        own = copy(self)
        own.request = request
        return own

    def checked(self, view: Callable[..., HttpResponseBase]) -> Callable[..., Any]:
        """Wrap `view` so that it redirects, with a message, when the query string is invalid."""

        @wraps(view)
        def check(request: HttpRequest, *arguments: Any) -> HttpResponseBase:
            query, errors = check_query(request.GET, self.lookups)
            for error in errors:
                self.message_user(request, error, messages.ERROR)
            if errors:
                query["e"] = "1"
                return HttpResponseRedirect(f"{self.url('changelist')}?{query.urlencode()}")
            request.GET = query  # type: ignore[assignment]
            return view(request, *arguments)

        return check

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.removesuffix("__exact") in self.lookups

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[KeyChangeList]:
        return KeyChangeList

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse | None:
        try:
            selected = request.POST.getlist(ACTION_CHECKBOX_NAME)
            chosen = queryset.filter(pk__in=[self.opts.pk.clean(key, None) for key in selected])
        except ValidationError:
            self.message_user(request, _("That selection cannot be read."), messages.ERROR)
            return None
        if self.action_form.base_fields["select_across"].clean(request.POST.get("select_across")):
            chosen = queryset
        limited = not set(request.POST.getlist("action")) <= set(self.unlimited_actions)
        if limited and chosen.count() > MAX_SELECTED:
            message = _("Nothing was changed. Choose at most %d rows at a time.") % MAX_SELECTED
            self.message_user(request, message, messages.ERROR)
            return None
        return super().response_action(request, queryset)

    def url(self, view: str, *arguments: object) -> str:
        return reverse(f"admin:{self.url_name(view)}", args=arguments)

    def url_name(self, view: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{view}"
