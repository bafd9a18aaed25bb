"""The base class of API views, and the decorator that describes their methods in OpenAPI."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpRequest
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from kosynka.http.openapi import CODES, ProblemSerializer, by_status, problem_responses
from kosynka.http.problems import MEDIA_TYPE, Code, ErrorCode
from kosynka.http.requests import StrictSerializer

Method = TypeVar("Method", bound=Callable[..., Any])

_COMMON_CODES = (
    Code.INVALID,
    Code.UNAUTHENTICATED,
    Code.FORBIDDEN,
    Code.BANNED,
    Code.UNKNOWN_PLAYER,
    Code.NOT_ACCEPTABLE,
    Code.THROTTLED,
    Code.UNAVAILABLE,
)
_BODY_CODES = (Code.TOO_LARGE, Code.UNSUPPORTED_MEDIA_TYPE)
# Where a success has no body, a generated client's Accept header lists only the problem type.
_USUAL_ACCEPTS = ("*/*", "application/json", MEDIA_TYPE)


class ApiNegotiation(DefaultContentNegotiation):
    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        """The JSON parser checks Content-Type itself, since it accepts a body that has none."""
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        if request.META.get("HTTP_ACCEPT", "*/*") in _USUAL_ACCEPTS:
            renderer = next(iter(renderers))
            return renderer, renderer.media_type
        chosen: tuple[BaseRenderer, str] = super().select_renderer(
            request, renderers, format_suffix
        )
        return chosen


class ApiView(APIView):
    content_negotiation_class = ApiNegotiation

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {**super().default_response_headers, "Cache-Control": "no-store"}

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response(status=204)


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
    uses_token: bool = True,
) -> Callable[[Method], Method]:
    """`extend_schema` with our problem documents.

    It also refuses a query string or a body if the operation declares none.
    """

    def decorate(method: Method) -> Method:
        has_body = method.__name__ != "get"

        @wraps(method)
        def checked(view: ApiView, request: Request, **path: Any) -> Any:
            if not query and request.META.get("QUERY_STRING"):
                StrictSerializer.read_query(request)
            if not body and has_body:
                StrictSerializer.read_body(request)
            return method(view, request, **path)

        codes = by_status([*_COMMON_CODES, *(_BODY_CODES if has_body else ()), *problems])
        responses: dict[Any, Any] = {**returns}
        responses |= problem_responses(codes, problem_shapes or {})
        describe = extend_schema(
            operation_id=name,
            summary=summary,
            request=body,
            responses=responses,
            parameters=[query, *parameters] if query else parameters,
            examples=examples,
            extensions={CODES: codes},
            tags=[tag] if tag else None,
            # Generators read even an optional token as one that their client must have.
            auth=None if uses_token else [],
        )
        return cast(Method, describe(checked))

    return decorate
