from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from games.events.api import EventsView
from kosynka.http.index import DocsView, IndexView, SchemaView
from kosynka.ops import health

api: list[URLPattern | URLResolver] = [
    path("", include("games.api.urls")),  # first, as moves are most of the traffic
    path("", IndexView.as_view()),
    path("", include("kosynka.players.urls")),
    path("", include("games.contests.api.urls")),
    path("app/events/", EventsView.as_view()),
    path("", include("stats.api.urls")),
    path("schema/", SchemaView.as_view(), name="schema"),
    path("docs/", DocsView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("healthz", health.healthz),
    path("healthz/", health.healthz),
    path("readyz", health.readyz),
    path("readyz/", health.readyz),
    path("metrics", health.metrics),
    path("metrics/", health.metrics),
    path("admin", RedirectView.as_view(url="/admin/")),
    path("admin/", admin.site.urls),
    path("", include("kosynka.web.urls")),
]

handler400 = "kosynka.http.handlers.bad_request"
handler404 = "kosynka.http.handlers.not_found"
handler500 = "kosynka.http.handlers.server_error"
