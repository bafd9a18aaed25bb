"""The head of the OpenAPI document, and how drf-spectacular builds the rest."""

from typing import Any

DESCRIPTION = """
Klondike solitaire as a service. Get a token from `POST /api/v1/auth/guest/`, press
**Authorize**, deal with `POST /api/v1/games/`, and post any entry of `legal_moves` to `move/`.

- A card is a rank (`A23456789TJQK`) and a suit (`CDHS`). Lists of cards run bottom to top.
- Errors are `application/problem+json` with a stable `code`. A refused request changes nothing,
  except that `moves/` keeps the moves before the refused one.
- Texts for people follow `Accept-Language`: English or Russian.
- Times are RFC 3339 in UTC, and durations are whole milliseconds.
"""

SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Kosynka",
    "DESCRIPTION": DESCRIPTION,
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None, "tryItOutEnabled": True},
    "SERVE_INCLUDE_SCHEMA": False,
    "SORT_OPERATIONS": False,
    "COMPONENT_SPLIT_PATCH": False,
    "PATH_CONVERTER_OVERRIDES": {"any_uuid": {"type": "string", "format": "uuid"}},
    "POSTPROCESSING_HOOKS": [],  # enums stay in place, beside the field that they belong to
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}
