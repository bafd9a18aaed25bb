"""Operators' actions. They run from a list or from a row's page, and are logged in the history."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from http import HTTPStatus
from typing import Any, NamedTuple

from django.contrib import admin, messages
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from kosynka.errors import ServiceError
from kosynka.http.handlers import problem_for
from kosynka.ops.batches import short_transaction
from kosynka.ops.follow_ups import gathering_follow_ups
from kosynka.panel import history
from kosynka.panel.lists import ListAdmin
from kosynka.panel.registry import extensions_of

_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)


class AdminAction(NamedTuple):
    button: object
    note: object  # for the history
    # Given the selected rows, it returns a warning to confirm first, or None.
    warning: Callable[[Sequence[Any]], object] = lambda rows: None


class ActionAdmin(ListAdmin):
    """Each row is changed in its own transaction. Recounts run once, after the last row."""

    row_actions: Mapping[str, AdminAction]  # by the name of the method

    def get_buttons(self, row: Any) -> list[str]:
        """The names of the actions to offer on this row's page."""
        raise NotImplementedError

    def may_act_on(self, request: HttpRequest, row: Any, name: str) -> bool:
        return True

    def apply(
        self, request: HttpRequest, name: str, rows: Iterable[Any], change: Callable[[Any], object]
    ) -> HttpResponse | None:
        """Call `change` on each row, and log those for which it returns true.

        If the action has a warning, return a confirmation page first.
        """
        action, rows, changed, unchanged = self.row_actions[name], list(rows), 0, 0
        if not is_confirmed(request) and (warning := action.warning(rows)):
            back = self.return_url(request)
            return confirmation(request, action.button, rows, back, warning=warning, action=name)

        def change_and_log(row: Any) -> object:
            with short_transaction():
                if has_changed := change(row):
                    self.record(request, row, action.note)
            return has_changed

        with gathering_follow_ups():
            for row in rows:
                if not self.may_act_on(request, row, name):
                    refusal = _("You may not do that to %s.") % row
                    self.message_user(request, refusal, messages.ERROR)
                elif unless_gone(change_and_log, row):
                    changed += 1
                else:
                    unchanged += 1
        if changed:
            self.message_user(request, f"{action.note}: {changed}.", messages.SUCCESS)
        if unchanged:
            self.message_user(request, _("Needed no change: %d.") % unchanged, messages.WARNING)
        return None

    def record(self, request: HttpRequest, row: Any, note: object, detail: object = "") -> None:
        self.log_change(request, row, history.stored_message(note, detail))

    def return_url(self, request: HttpRequest) -> str:
        """The URL of the page or list that the request came from, with its query string."""
        key = request.resolver_match and request.resolver_match.kwargs.get("object_id")
        return _with_query(self.url("change", key) if key else self.url("changelist"), request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request)
        for each in extensions_of(self.model):
            rows = each.annotate(rows)
        return rows

    def get_list_filter(self, request: HttpRequest) -> Any:
        added = [each for extension in extensions_of(self.model) for each in extension.filters]
        return [*super().get_list_filter(request), *added]

    def added_columns(self) -> list[Any]:
        return [column for each in extensions_of(self.model) for column in each.columns]

    def render_change_form(self, request: HttpRequest, context: Any, **options: Any) -> Any:  # type: ignore[override]
        row, actions = options["obj"], self.get_actions(request)
        if row:
            context["blocks"] = [
                render_to_string(each.template, block, request)
                for each in extensions_of(self.model)
                if each.template and (block := each.block(request, row)) is not None
            ]
            context["buttons"] = [
                (
                    _with_query(self.url("rule", row.pk, name), request),
                    self.row_actions[name].button,
                )
                for name in self.get_buttons(row)
                if name in actions and self.may_act_on(request, row, name)
            ]
        return super().render_change_form(request, context, **options)

    def get_urls(self) -> list[URLPattern]:
        button = self.admin_path("<object_id>/rule/<name>/", require_POST(self.button_view), "rule")
        return [button, *super().get_urls()]

    def admin_path(self, route: str, view: Callable[..., Any], name: str) -> URLPattern:
        return path(route, self.admin_site.admin_view(view), name=self.url_name(name))

    def button_view(self, request: HttpRequest, object_id: str, name: str) -> HttpResponse:
        if name not in self.row_actions or name not in self.get_actions(request):
            raise PermissionDenied
        question = getattr(self, name)(request, [self.find(request, object_id)])
        return question or HttpResponseRedirect(self.return_url(request))

    def find(self, request: HttpRequest, object_id: str, to_change: bool = False) -> Any:
        if not (self.has_change_permission if to_change else self.has_view_permission)(request):
            raise PermissionDenied
        if row := self.get_object(request, object_id):
            return row
        raise Http404


def unless_gone(change: Callable[[Any], object], row: Any) -> object:
    """Call `change`, or return False if the row has been deleted since it was listed."""
    try:
        return change(row)
    except ObjectDoesNotExist:
        return False
    except ServiceError as error:
        if problem_for(error).code.status not in _GONE:
            raise
        return False


def _with_query(url: str, request: HttpRequest) -> str:
    return f"{url}?{request.GET.urlencode()}" if request.GET else url


def is_confirmed(request: HttpRequest) -> bool:
    return bool(request.POST.get("post"))


def confirmation(
    request: HttpRequest, title: object, rows: Sequence[Any], back: str, **parts: Any
) -> TemplateResponse:
    """An "Are you sure?" page that posts back. `parts` are `warning`, `counts` and `obstacles`."""
    context = {"title": title, "rows": rows, "back": back, **parts}
    context |= admin.site.each_context(request)
    return TemplateResponse(request, "panel/confirmation.html", context)
