"""Deleting rows that have many related rows.

Django's own pages load all the related rows, and delete them in one long transaction.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from http import HTTPStatus
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from kosynka.errors import ServiceError
from kosynka.ops.follow_ups import gathering_follow_ups
from kosynka.panel.actions import ActionAdmin, confirmation, is_confirmed, unless_gone
from kosynka.panel.registry import Dependants, extensions_of, permission_labels


class DeletionAdmin(ActionAdmin):
    def remove(self, request: HttpRequest, row: Any) -> None:
        raise NotImplementedError

    def dependants(self, rows: Sequence[Any]) -> list[Dependants]:
        return [kind for each in extensions_of(self.model) for kind in each.dependants(rows)]

    def why_kept(self, row: Any) -> object:
        """Why nobody may delete this row now, or None if it may be deleted."""
        return None

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        row = self.get_object(request, object_id)
        if not self.has_delete_permission(request, row):
            raise PermissionDenied
        if row is None:
            self.message_user(request, _("It has been deleted already."), messages.WARNING)
        elif question := self.delete_selected(request, [row]):
            return question
        if not self.has_view_permission(request):
            return HttpResponseRedirect(reverse("admin:index"))
        kept: Any = {"opts": self.opts, "preserved_filters": self.get_preserved_filters(request)}
        return HttpResponseRedirect(add_preserved_filters(kept, self.url("changelist")))

    @admin.action(description=_("Delete selected rows"), permissions=["delete"])
    def delete_selected(self, request: HttpRequest, rows: Iterable[Any]) -> HttpResponse | None:
        rows = list(rows)
        affected = [Dependants(self.opts.verbose_name_plural, len(rows)), *self.dependants(rows)]
        affected = [kind for kind in affected if kind.number]
        obstacles = self._obstacles(request, rows, affected)
        if obstacles or not is_confirmed(request):
            page = confirmation(
                request,
                _("Deletion"),
                rows,
                self.return_url(request),
                action="delete_selected",
                warning=_("All of this will be deleted for good."),
                counts=[(kind.name, kind.number) for kind in affected],
                obstacles=obstacles,
            )
            page.status_code = HTTPStatus.FORBIDDEN if is_confirmed(request) else HTTPStatus.OK
            return page
        with gathering_follow_ups():
            deleted = sum(self._delete_and_log(request, row) for row in rows)
        if deleted:
            self.message_user(request, _("Deleted: %d.") % deleted, messages.SUCCESS)
        return None

    def _delete_and_log(self, request: HttpRequest, row: Any) -> bool:
        # Logged first, so that a deletion which is interrupted is in the history too.
        entry: Any = self.log_deletions(request, [row])  # type: ignore[arg-type]
        try:
            unless_gone(partial(self.remove, request), row)
        except ServiceError as error:  # the row has changed since `why_kept` was asked
            LogEntry.objects.filter(pk=entry[0].pk).delete()
            self.message_user(request, f"{row}: {error}", messages.ERROR)
            return False
        return True

    def _obstacles(
        self, request: HttpRequest, rows: Sequence[Any], affected: Sequence[Dependants]
    ) -> list[str]:
        found = [
            _("That needs the permission “%s”.") % permission_labels()[kind.permission]
            for kind in affected
            if kind.permission and not request.user.has_perm(kind.permission)
        ]
        for row in rows:
            if not self.has_delete_permission(request, row):
                found.append(_("You may not do that to %s.") % row)
            elif reason := self.why_kept(row):
                found.append(f"{row}: {reason}")
        return found
