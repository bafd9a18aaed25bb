"""The base of every API view, and the decorator that both describes and parses an operation."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpRequest
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from kosynka.http.openapi import CODES
from kosynka.http.problems import MEDIA_TYPE, Code, ErrorCode
from kosynka.http.requests import StrictSerializer
from kosynka.http.schemas import ProblemSerializer, by_status, problem_responses

Method = TypeVar("Method", bound=Callable[..., Any])

_ANYWHERE = (
    Code.INVALID,
    Code.UNAUTHENTICATED,
    Code.FORBIDDEN,
    Code.BANNED,
    Code.UNKNOWN_PLAYER,
    Code.NOT_ACCEPTABLE,
    Code.THROTTLED,
    Code.UNAVAILABLE,
)
_WITH_A_BODY = (Code.TOO_LARGE, Code.UNSUPPORTED_MEDIA_TYPE)
# A generated client asks for problems alone where a success has no body.
_USUAL_ACCEPTS = ("*/*", "application/json", MEDIA_TYPE)
_RETRY_AFTER = OpenApiParameter(
    "Retry-After", int, OpenApiParameter.HEADER, description="Seconds to wait.", response=[429, 503]
)
_ACTING_PLAYER = OpenApiParameter(
    "Kosynka-Player",
    str,
    OpenApiParameter.HEADER,
    description="With an application's key: the external id of the player to act as.",
)


class ApiView(APIView):
    """A view whose methods, under `operation`, find their checked input in `query` and `body`."""

    query: Any
    body: Any

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {**super().default_response_headers, "Cache-Control": "no-store"}

    def perform_content_negotiation(
        self, request: Request, force: bool = False
    ) -> tuple[BaseRenderer, str]:
        if request.META.get("HTTP_ACCEPT", "*/*") in _USUAL_ACCEPTS:
            renderer = self.get_renderers()[0]
            return renderer, renderer.media_type
        return super().perform_content_negotiation(request, force)

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response(status=204)


class PublicView(ApiView):
    """Needs no token, though one that is sent must be valid."""

    permission_classes = [AllowAny]


def operation(
    name: str,
    summary: str,
    *,
    returns: Mapping[int, Any],
    query: type[StrictSerializer] | None = None,
    body: type[StrictSerializer] | None = None,
    problems: Iterable[ErrorCode] = (),
    problem_shapes: Mapping[int, type[ProblemSerializer]] | None = None,
    parameters: Sequence[OpenApiParameter] = (),
    examples: Sequence[OpenApiExample] = (),
    tag: str | None = None,
    acts_as_player: bool = True,
    uses_token: bool = True,
) -> Callable[[Method], Method]:
    """Declare a view's method once, so that the schema cannot drift from what is parsed."""

    def decorate(method: Method) -> Method:
        has_body = method.__name__ != "get"

        @wraps(method)
        def parsing(view: ApiView, request: Request, **path: Any) -> Any:
            if query or request.META.get("QUERY_STRING"):
                view.query = (query or StrictSerializer).read_query(request)
            if has_body:
                view.body = (body or StrictSerializer).read_body(request)
            return method(view, request, **path)

        codes = [*_ANYWHERE, *(_WITH_A_BODY if has_body else ()), *problems]
        responses: dict[Any, Any] = {**returns}
        responses |= problem_responses(codes, problem_shapes or {})
        describe = extend_schema(
            operation_id=name,
            summary=summary,
            request=body,
            responses=responses,
            parameters=[
                *([query] if query else []),
                *parameters,
                *([_ACTING_PLAYER] if acts_as_player else []),
                _RETRY_AFTER,
            ],
            examples=examples,
            extensions={CODES: by_status(codes)},
            tags=[tag] if tag else None,
            # Generators read even an optional token as one that their client must have.
            auth=None if uses_token else [],
        )
        return cast(Method, describe(parsing))

    return decorate
