"""Middleware for the API, and Django's middleware for pages, which the API skips."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.common import CommonMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

from kosynka.http import handlers
from kosynka.http.url_parts import is_api, is_probe

Handler = Callable[[HttpRequest], HttpResponse]


class ApiCommonMiddleware:
    """Checks the host, adds a trailing slash and sets Content-Length, for the API and probes."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if is_api(request):
            request.get_host()  # refuses a host that is not allowed
            if not request.path_info.endswith("/"):  # every route answers with or without it
                request.path_info += "/"
                request.path += "/"
        elif not is_probe(request):
            return self.get_response(request)
        response = self.get_response(request)
        if response.status_code == 404 and settings.DEBUG and not request.resolver_match:
            response = handlers.not_found(request, Http404())  # in place of Django's debug page
        if not response.streaming and response.status_code not in (204, 304):
            response["Content-Length"] = len(response.content)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Turns a `Problem` or a database outage in a view outside DRF into a response."""
        return handlers.expected_error(request, error)


class PagesOnly:
    """A mixin that skips its middleware for the API and the probes, which have no use for it."""

    get_response: Any

    def __call__(self, request: HttpRequest) -> Any:
        if is_api(request) or is_probe(request):
            return self.get_response(request)
        return super().__call__(request)  # type: ignore[misc]


class StaticFiles(PagesOnly, WhiteNoiseMiddleware):  # type: ignore[misc]
    pass


class Sessions(PagesOnly, SessionMiddleware):
    pass


class Common(PagesOnly, CommonMiddleware):
    pass


class Authentication(PagesOnly, AuthenticationMiddleware):
    pass


class Messages(PagesOnly, MessageMiddleware):
    pass
