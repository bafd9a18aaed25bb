"""Choosing a world: the public one, or an application's."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from kosynka.panel.templatetags.panel import link_to
from kosynka.players.models import Application

PUBLIC = "public"
PUBLIC_NAME = _("public world")


def world_choices() -> list[tuple[str, Any]]:
    named = Application.objects.annotate(has_namesake=Application.objects.has_namesake())
    applications = named.order_by("name", "id")
    return [(PUBLIC, PUBLIC_NAME), *((str(each.pk), str(each)) for each in applications)]


def world_of(choice: str) -> UUID | None:
    return None if choice == PUBLIC else UUID(choice)


def in_world(choice: str | None, column: str = "application") -> Q:
    """A filter for the chosen world. With no choice it matches every world."""
    return Q(**{column: world_of(choice)}) if choice else Q()


def offer_worlds(form: forms.Form, *first: tuple[str, Any]) -> None:
    """Set the choices of the form's `world` field. It is hidden until an application exists."""
    field: Any = form.fields["world"]
    worlds = world_choices()
    if len(worlds) == 1:
        field.widget = forms.HiddenInput()
    field.choices = [*first, *worlds]


def has_applications() -> bool:
    return Application.objects.exists()


def world_link(request: HttpRequest, application: Application | None) -> str:
    if application is None:
        return str(PUBLIC_NAME)
    if "world_names" not in vars(request):  # one query serves all the rows of a list
        vars(request)["world_names"] = dict(world_choices())
    return link_to(request, application, vars(request)["world_names"].get(str(application.pk)))


WORLD_LOOKUP = {"world": forms.ChoiceField(choices=world_choices)}


class WorldFilter(admin.SimpleListFilter):
    """Shown once there is an application. The list's `lookups` must hold `WORLD_LOOKUP`."""

    title, parameter_name = _("world"), "world"
    column = "application"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        choices = world_choices()
        return choices if len(choices) > 1 or self.value() else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(in_world(self.value(), self.column))
