"""The API's description of itself: the list of routes, the OpenAPI document and its page."""

import threading
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import (
    OpenApiJsonRenderer,
    OpenApiJsonRenderer2,
    OpenApiYamlRenderer,
    OpenApiYamlRenderer2,
)
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularSwaggerView
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from kosynka.http.requests import StrictSerializer
from kosynka.http.views import ApiView, operation

# drf-spectacular keeps its state on objects that threads share.
_schema_lock = threading.Lock()


def openapi_document() -> dict[str, Any]:
    with _schema_lock:
        return _generated()


@cache
def _generated() -> dict[str, Any]:
    with translation.override("en"):
        document: dict[str, Any] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return document


@cache
def _rendered(as_yaml: bool) -> bytes:
    renderer: Any = OpenApiYamlRenderer() if as_yaml else OpenApiJsonRenderer()
    text: bytes = renderer.render(_generated(), renderer_context={})
    return text


class RouteSerializer(serializers.Serializer[Any]):
    method = serializers.CharField()
    path = serializers.CharField()
    summary = serializers.CharField()


class IndexSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    schema = serializers.URLField()
    docs = serializers.URLField()
    email_enabled = serializers.BooleanField(help_text="Whether passwords can be reset by email.")
    routes = RouteSerializer(many=True)


class IndexView(ApiView):
    permission_classes = [AllowAny]

    @operation("list_routes", "List the routes", returns={200: IndexSerializer}, tag="about")
    def get(self, request: Request) -> Response:
        routes = [
            {"method": method.upper(), "path": path, "summary": described["summary"]}
            for path, operations in openapi_document()["paths"].items()
            for method, described in operations.items()
        ]
        return Response(
            {
                "name": "Kosynka",
                "schema": request.build_absolute_uri("schema/"),
                "docs": request.build_absolute_uri("docs/"),
                "email_enabled": settings.KOSYNKA_EMAIL_ENABLED,
                "routes": routes,
            }
        )


class SchemaQuery(StrictSerializer):
    format = serializers.ChoiceField(["json", "yaml"], required=False)


@extend_schema(exclude=True)
class SchemaView(ApiView):
    """JSON, unless `Accept` or `?format=yaml` asks for YAML."""

    permission_classes = [AllowAny]
    renderer_classes = [
        OpenApiJsonRenderer2,
        OpenApiJsonRenderer,
        OpenApiYamlRenderer,
        OpenApiYamlRenderer2,
    ]

    def get(self, request: Request) -> HttpResponse:
        renderer: Any = request.accepted_renderer
        if wanted := SchemaQuery.read_query(request).get("format"):
            renderer = OpenApiYamlRenderer2() if wanted == "yaml" else OpenApiJsonRenderer2()
        with _schema_lock:
            text = _rendered(isinstance(renderer, OpenApiYamlRenderer))
        charset = f"; charset={renderer.charset}" if renderer.charset else ""
        return HttpResponse(text, content_type=renderer.media_type + charset)


class DocsView(SpectacularSwaggerView):
    authentication_classes = ApiView.authentication_classes

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        StrictSerializer.read_query(request)
        response: Response = super().get(request, *args, **kwargs)  # type: ignore[no-untyped-call]
        return response
