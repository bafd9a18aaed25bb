import logging
import os
import re
from typing import Any

from django.core.handlers.wsgi import WSGIRequest
from django.core.wsgi import get_wsgi_application

from games.solver.loading import load
from kosynka.ops.postgresql.base import DatabaseWrapper

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

_BOUNDARY = re.compile(r"; ?boundary=[^;]{1,200}", re.IGNORECASE)


class Utf8Request(WSGIRequest):
    """Ignores the parameters of Content-Type, but for a form's boundary.

    Django would decode the query with whatever codec `charset` names, and fails on some
    before any error handler runs.
    """

    def __init__(self, environ: dict[str, Any]) -> None:
        if kind := environ.get("CONTENT_TYPE"):
            boundary = "".join(_BOUNDARY.findall(kind)[:1])
            environ["CONTENT_TYPE"] = kind.partition(";")[0][:200] + boundary
        super().__init__(environ)


application = get_wsgi_application()
application.request_class = Utf8Request
DatabaseWrapper.serves_requests = True
# Load the solver now, so that no request waits for it. `kosynka serve` has already done so.
load(lambda: logging.getLogger("kosynka").info("Compiling the solver, once."))
