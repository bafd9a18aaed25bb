"""Problem documents as the OpenAPI document describes them."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from drf_spectacular.utils import OpenApiExample, OpenApiResponse
from rest_framework import serializers

from kosynka.http.problems import MEDIA_TYPE, Code, ErrorCode


class ProblemSerializer(serializers.Serializer[Any]):
    type = serializers.CharField(help_text="A URI that stands for `code`.")
    status = serializers.IntegerField()
    code = serializers.CharField(help_text="Stable: branch on it.")
    title = serializers.CharField()
    detail = serializers.CharField(help_text="For people, in the language of `Accept-Language`.")


class InvalidProblemSerializer(ProblemSerializer):
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()),
        help_text="The messages for each field at fault.",
    )


class ProblemExample(OpenApiExample):
    def __init__(self, code: ErrorCode, detail: str, **extra: Any) -> None:
        head = {"type": code.type, "status": code.status, "code": code.value}
        value = head | {"title": code.heading, "detail": detail, **extra}
        super().__init__(code.value, value, media_type=MEDIA_TYPE, response_only=True)


_EXAMPLES = {
    400: [
        ProblemExample(
            Code.INVALID, "draw: Must be one of: 1, 3.", errors={"draw": ["Must be one of: 1, 3."]}
        )
    ],
    401: [ProblemExample(Code.UNAUTHENTICATED, "Send a token: Authorization: Bearer <token>.")],
}


def by_status(codes: Iterable[ErrorCode]) -> dict[str, list[str]]:
    ordered = sorted(set(codes), key=lambda code: (code.status, code.value))
    groups = groupby(ordered, key=lambda code: code.status)
    return {str(status): [code.value for code in group] for status, group in groups}


def problem_responses(
    codes: Iterable[ErrorCode], shapes: Mapping[int, type[ProblemSerializer]]
) -> dict[tuple[str, str], OpenApiResponse]:
    """One response for each status among `codes`, in the shape that `shapes` gives it, if any."""
    shapes = {400: InvalidProblemSerializer, **shapes}
    return {
        (status, MEDIA_TYPE): OpenApiResponse(
            shapes.get(int(status), ProblemSerializer),
            description=", ".join(f"`{code}`" for code in group),
            examples=_EXAMPLES.get(int(status), []),
        )
        for status, group in by_status(codes).items()
    }
