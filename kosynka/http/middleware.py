from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse
from django.urls import Resolver404, get_resolver

from kosynka.http import handlers
from kosynka.http.paths import is_api, is_probe

Handler = Callable[[HttpRequest], HttpResponse]


class ApiShortcut:
    """Takes API requests and probes straight to their views.

    The middleware listed after this one is for pages: files, sessions, CSRF and messages.
    """

    def __init__(self, get_response: Handler) -> None:
        self.through_the_rest = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if is_api(request):
            request.get_host()  # refuses a host that is not allowed
            if not request.path_info.endswith("/"):  # every route answers with or without it
                request.path_info += "/"
                request.path += "/"
        elif not is_probe(request):
            return self.through_the_rest(request)
        response = _call_view(request)
        if not response.streaming:
            response["Content-Length"] = len(response.content)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Django calls this for the pages' views, which know nothing of problems."""
        return handlers.expected_error(request, error)


def _call_view(request: HttpRequest) -> HttpResponse:
    try:
        match = request.resolver_match = get_resolver().resolve(request.path_info)
    except Resolver404 as error:
        return handlers.not_found(request, error)
    response: HttpResponse = match.func(request, *match.args, **match.kwargs)
    return response.render() if isinstance(response, SimpleTemplateResponse) else response
