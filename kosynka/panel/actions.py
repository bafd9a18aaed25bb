"""Operators' actions: from the list or from a row's own page, and always on record."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from kosynka.http.problems import Problem
from kosynka.panel.extensions import extensions_of
from kosynka.panel.lists.base import ListAdmin

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class AdminAction(NamedTuple):
    button: "StrOrPromise"
    note: "StrOrPromise"  # for the history


class ActionAdmin(ListAdmin):
    """Each row changes in a transaction of its own, as the order of locks demands."""

    row_actions: Mapping[str, AdminAction]  # by the name of the action

    def get_buttons(self, row: Any) -> list[str]:
        """The actions that make sense for this row as it stands."""
        raise NotImplementedError

    def may_act_on(self, request: HttpRequest, row: Any, name: str) -> bool:
        return True

    def remove(self, row: Any) -> None:
        raise NotImplementedError

    def apply(
        self, request: HttpRequest, name: str, rows: Iterable[Any], change: Callable[[Any], object]
    ) -> None:
        """Call `change`, which is falsy if it did nothing, and record what it did."""
        note, changed, unchanged = self.row_actions[name].note, 0, 0
        for row in rows:
            if not self.may_act_on(request, row, name):
                self.message_user(request, _("You may not do that to %s.") % row, messages.ERROR)
                continue
            done: object = False
            with _unless_deleted(), transaction.atomic():
                if done := change(row):
                    self.record(request, row, note)
            changed, unchanged = changed + bool(done), unchanged + (not done)
        if changed:
            self.message_user(request, f"{note}: {changed}.", messages.SUCCESS)
        if unchanged:
            self.message_user(request, _("Needed no change: %d.") % unchanged, messages.WARNING)

    def record(self, request: HttpRequest, row: Any, note: "StrOrPromise") -> None:
        with translation.override(None):  # stored in English, shown in each reader's language
            self.log_change(request, row, str(note))

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        response: Any = super().history_view(request, object_id, extra_context)
        for entry in getattr(response, "context_data", {}).get("action_list", ()):
            entry.change_message = _(entry.change_message)
        return response

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        with _unless_deleted():
            self.remove(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)

    def render_change_form(self, request: HttpRequest, context: Any, **options: Any) -> Any:  # type: ignore[override]
        row, actions = options["obj"], self.get_actions(request)
        if row:
            context["blocks"] = [
                render_to_string(each.template, block, request)
                for each in extensions_of(self.model)
                if each.template and (block := each.block(request, row)) is not None
            ]
            context["buttons"] = [
                (self.url("rule", row.pk, name), self.row_actions[name].button)
                for name in self.get_buttons(row)
                if name in actions and self.may_act_on(request, row, name)
            ]
        return super().render_change_form(request, context, **options)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.button_view))
        own = path("<object_id>/rule/<name>/", view, name=self.url_name("rule"))
        return [own, *super().get_urls()]

    def button_view(self, request: HttpRequest, object_id: str, name: str) -> HttpResponse:
        if name not in self.row_actions or name not in self.get_actions(request):
            raise PermissionDenied
        row = self.find(request, object_id)
        getattr(self, name)(request, [row])
        return HttpResponseRedirect(self.url("change", row.pk))

    def find(self, request: HttpRequest, object_id: str) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if row := self.get_object(request, object_id):
            return row
        raise Http404


def _unless_deleted() -> suppress:
    """A row may be deleted between being listed and being locked."""
    return suppress(Problem, ObjectDoesNotExist)
