"""The web client's files, served compressed under names that change whenever any of them does.

The whole folder is served under one fingerprint, so that relative imports work with no build step.
"""

import hashlib
import posixpath
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe

_FOLDER = Path(__file__).parent / "static"
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ts": "application/typescript",
    ".webmanifest": "application/manifest+json",
}
_STATIC_IMPORT = re.compile(rb'^(?:import|export|\}).*"(\.[^"]+\.js)";$', re.MULTILINE)
# The other sheets come after these, so that they can override them.
_BASE_SHEETS = ("page", "table", "dialogs", "fields", "lists", "win", "replay")


@dataclass(frozen=True)
class Assets:
    files: dict[str, bytes]
    fingerprint: str
    table_modules: list[str]
    """main.js and all that it imports. The page names them, so that they are fetched together."""


def current_assets() -> Assets:
    if settings.DEBUG:
        _read_assets.cache_clear()  # an edit shows at the next reload
    return _read_assets()


@cache
def _read_assets() -> Assets:
    paths = sorted(path for path in _FOLDER.rglob("*") if path.suffix in _CONTENT_TYPES)
    files = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}
    sheets = [f"web/css/{name}.css" for name in _BASE_SHEETS]
    sheets += [name for name in files if name.endswith(".css") and name not in sheets]
    files["web/styles.css"] = b"\n".join(files[name] for name in sheets)
    modules = ["web/js/main.js"]
    for module in modules:
        for target in _STATIC_IMPORT.findall(files[module]):
            name = posixpath.normpath(f"{module}/../{target.decode()}")
            if name not in modules:
                modules.append(name)
    return Assets(files, hashlib.sha256(repr(files).encode()).hexdigest()[:12], modules)


@csrf_exempt
@require_safe
@gzip_page
def asset(request: HttpRequest, fingerprint: str, name: str) -> HttpResponse:
    response = _file_response(name)
    # During an upgrade, a page from one copy of the server may ask another for its files.
    is_current = fingerprint == current_assets().fingerprint
    response["Cache-Control"] = "public, max-age=31536000, immutable" if is_current else "no-store"
    return response


@csrf_exempt
@require_safe
@gzip_page
@conditional_page
def library_file(request: HttpRequest, name: str) -> HttpResponse:
    """The client library at its fixed address, for pages of any origin."""
    response = _file_response(f"client/{name}")
    response["Access-Control-Allow-Origin"] = "*"
    # Its modules must all come from one release, so a browser asks before it reuses any of them.
    response["Cache-Control"] = "no-cache"
    return response


def _file_response(name: str) -> HttpResponse:
    if (content := current_assets().files.get(name)) is None:
        raise Http404
    return HttpResponse(content, content_type=_CONTENT_TYPES[Path(name).suffix])
