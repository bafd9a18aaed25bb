"""The head of the OpenAPI document, and how drf-spectacular builds the rest."""

from typing import Any

DESCRIPTION = """
Klondike solitaire as a service. Get a token from `POST /api/v1/auth/guest/`, press
**Authorize**, deal with `POST /api/v1/games/`, and post any entry of `legal_moves` to `move/`.

- An application sends its key in place of a token, and `Kosynka-Player` to act as a player.
- A card is a rank (`A23456789TJQK`) and a suit (`CDHS`). Lists of cards run bottom to top.
- Errors are `application/problem+json` with a stable `code`. A refused request changes nothing,
  except that `moves/` keeps the moves before the refused one.
- Texts for people follow `Accept-Language`: English or Russian.
- Times are RFC 3339 in UTC, and durations are whole milliseconds.
"""

# Swagger UI's options, as JavaScript. It keeps the token until the server no longer knows it.
DOCS_PAGE = """{
  deepLinking: true,
  validatorUrl: null,
  tryItOutEnabled: true,
  persistAuthorization: true,
  requestInterceptor: (request) => request,
  responseInterceptor: (response) => {
    const hasLeft = response.status === 204 && /v1.(auth.logout|me.delete)/.test(response.url);
    if (hasLeft || response.body?.code === "unauthenticated") {
      ui.authActions.logoutWithPersistOption(["token"]);
    }
    return response;
  },
}"""

# Lists of values are named after their fields, unless they are named here.
KOSYNKA_SCHEMA_NAMES = {
    "Move.card": "Card",
    "Move.from": "Pile",
    "Deal.kind": "DealKind",
    "Game.status": "GameStatus",
    "Hint.reason": "HintReason",
    "IllegalMoveProblem.reason": "IllegalMoveReason",
    "CollectRequest.mode": "CollectMode",
    "LogEntry.action": "LogAction",
    "Analysis.verdict": "Verdict",
    "list_games.order": "GameOrder",
    "get_leaderboard.metric": "Metric",
}

SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Kosynka",
    "DESCRIPTION": DESCRIPTION,
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": DOCS_PAGE,
    "TAGS": [{"name": "auth"}, {"name": "games"}],  # these first, and then the rest
    "SERVE_INCLUDE_SCHEMA": False,
    "SORT_OPERATIONS": False,
    "COMPONENT_SPLIT_PATCH": False,
    "PATH_CONVERTER_OVERRIDES": {"any_uuid": {"type": "string", "format": "uuid"}},
    "POSTPROCESSING_HOOKS": [
        "kosynka.http.openapi.narrow_problems",
        "kosynka.http.openapi.allow_nulls",
        "kosynka.http.openapi.describe_defaults",
        "kosynka.http.openapi.name_values",
    ],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}
