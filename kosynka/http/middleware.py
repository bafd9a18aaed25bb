from collections.abc import Callable

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse

from kosynka.http import handlers
from kosynka.http.paths import is_api, is_probe

Handler = Callable[[HttpRequest], HttpResponse]


class ApiManners:
    """For the API and the probes, what Django's `CommonMiddleware` is for pages."""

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
        """Django calls this for the pages' views, which know nothing of problems."""
        return handlers.expected_error(request, error)
