"""Problem documents (RFC 9457): the one shape of every error."""

from enum import StrEnum
from typing import TYPE_CHECKING, Any, Self

from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MEDIA_TYPE = "application/problem+json"
_MAX_ERRORS_IN_DETAIL = 3


class ErrorCode(StrEnum):
    """The stable name of an error, with its HTTP status and its title.

    An app declares its own in a subclass. The OpenAPI document learns of them from the
    operations that name them.
    """

    status: int
    heading: "StrOrPromise"

    def __new__(cls, value: str, status: int = 0, heading: "StrOrPromise" = "") -> Self:
        code = str.__new__(cls, value)
        code._value_, code.status, code.heading = value, status, heading
        return code

    @property
    def type(self) -> str:
        """A URN rather than a URL, so that it is the same on every server."""
        return f"urn:kosynka:problem:{self.value}"


class Code(ErrorCode):
    INVALID = "invalid", 400, _("Invalid request")
    UNAUTHENTICATED = "unauthenticated", 401, _("Not signed in")
    BAD_CREDENTIALS = "bad_credentials", 401, _("Wrong username or password")
    FORBIDDEN = "forbidden", 403, _("Not allowed")
    BANNED = "banned", 403, _("Account banned")
    NOT_FOUND = "not_found", 404, _("Not found")
    UNKNOWN_PLAYER = "unknown_player", 404, _("Unknown player")
    METHOD_NOT_ALLOWED = "method_not_allowed", 405, _("Method not allowed")
    NOT_ACCEPTABLE = "not_acceptable", 406, _("No acceptable format")
    USERNAME_TAKEN = "username_taken", 409, _("Username taken")
    GROUP_FULL = "group_full", 409, _("The group is full")
    TOO_LARGE = "too_large", 413, _("Request too large")
    UNSUPPORTED_MEDIA_TYPE = "unsupported_media_type", 415, _("Unsupported media type")
    THROTTLED = "throttled", 429, _("Too many requests")
    SERVER_ERROR = "server_error", 500, _("Server error")
    UNAVAILABLE = "unavailable", 503, _("Service unavailable")


class Problem(Exception):
    """An HTTP error response, as an exception. `extra` becomes further fields of the document."""

    def __init__(
        self,
        code: ErrorCode,
        detail: "StrOrPromise",
        *,
        retry_after: int | None = None,
        **extra: Any,
    ) -> None:
        super().__init__(code)
        self.code, self.detail, self.retry_after, self.extra = code, detail, retry_after, extra

    @classmethod
    def invalid(cls, errors: dict[str, list[str]]) -> "Problem":
        """A 400 for these messages, by field. Its `detail` repeats the first few."""
        named = [f"{field[:40]}: {text}" for field, texts in errors.items() for text in texts]
        return cls(Code.INVALID, " ".join(named[:_MAX_ERRORS_IN_DETAIL]), errors=errors)

    def document(self) -> dict[str, Any]:
        return {
            "type": self.code.type,
            "status": self.code.status,
            "code": self.code.value,
            "title": self.code.heading,
            "detail": self.detail,
            **self.extra,
        }

    def response(self) -> HttpResponse:
        document = self.document()
        response = JsonResponse(
            document,
            status=document["status"],
            content_type=MEDIA_TYPE,
            json_dumps_params={"ensure_ascii": False},
        )
        response["Cache-Control"] = "no-store"
        if self.code.status == 401:
            response["WWW-Authenticate"] = "Bearer"
        if self.retry_after is not None:
            response["Retry-After"] = str(self.retry_after)
        return response
