from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import TYPE_CHECKING, Any, Self

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _

from kosynka.panel import notes
from kosynka.panel.forms import MergingForm
from kosynka.panel.lists.paging import KeyChangeList, KeyPaginator
from kosynka.panel.lists.queries import Lookups, check_query
from kosynka.panel.registry import DEFAULT_MENU_ORDER

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin

MOST_AT_ONCE = 500  # rows change one by one, and the request must end in time


class ListAdmin(ModelAdmin):
    """A list that stays quick when it is long, and answers any query string."""

    request: HttpRequest
    lookups: Lookups = {}
    menu_order = DEFAULT_MENU_ORDER
    unlimited_actions: tuple[str, ...] = ()

    change_form_template = "panel/row.html"
    change_list_template = "panel/list.html"
    form = MergingForm
    list_per_page = 50
    paginator = KeyPaginator
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        view = super(ListAdmin, self._serving(request)).changelist_view
        response: HttpResponse = self.checked(view)(request, extra_context)
        return response

    def changeform_view(self, request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponse:
        view = super(ListAdmin, self._serving(request)).changeform_view
        return view(request, *arguments, **named)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        response: Any = super().history_view(request, object_id, extra_context)
        for entry in getattr(response, "context_data", {}).get("action_list", ()):
            entry.change_message = notes.shown(entry)
        return response

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """Saving a page with nothing changed is not worth an entry."""
        return super().log_change(request, obj, message) if message else None

    def _serving(self, request: HttpRequest) -> Self:
        """A copy for one request, since Django tells a column nothing of who is looking."""
        own = copy(self)
        own.request = request
        return own

    def checked(self, view: Callable[..., HttpResponseBase]) -> Callable[..., Any]:
        """`view` behind a check of the list's query string."""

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
        if limited and chosen.count() > MOST_AT_ONCE:
            message = _("Nothing was changed. Choose at most %d rows at a time.") % MOST_AT_ONCE
            self.message_user(request, message, messages.ERROR)
            return None
        return super().response_action(request, queryset)

    def url(self, view: str, *arguments: object) -> str:
        return reverse(f"admin:{self.url_name(view)}", args=arguments)

    def url_name(self, view: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{view}"
