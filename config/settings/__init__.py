"""Django's settings, all taken from the environment. docs/settings.md lists the variables."""

import os
import sys
from pathlib import Path

import kosynka
from config.settings import access, mail, storage
from config.settings.environment import Environment
from config.settings.openapi import KOSYNKA_SCHEMA_NAMES as KOSYNKA_SCHEMA_NAMES
from config.settings.openapi import SPECTACULAR_SETTINGS as SPECTACULAR_SETTINGS
from kosynka.http import logs
from kosynka.http.url_parts import PROBES
from kosynka.time_zones import parse_zone

env = Environment(os.environ)

DEBUG = env.switch("KOSYNKA_DEBUG", False)
KOSYNKA_MIN_PACE_MS = env.number("KOSYNKA_MIN_PACE_MS", 200)
KOSYNKA_MAX_PAUSES = env.number("KOSYNKA_MAX_PAUSES", 30)
KOSYNKA_STRICT_RANKING = env.switch("KOSYNKA_STRICT_RANKING", False)
KOSYNKA_TIME_ZONE = env.parsed(
    "KOSYNKA_TIME_ZONE", parse_zone, "a time zone such as Europe/Moscow", "UTC"
)

data_dir = storage.data_dir(env)
SECRET_KEY = storage.secret_key(env, data_dir)
DATABASES = {"default": storage.database(env, data_dir)}
storage.check_cache_dir(env)

ALLOWED_HOSTS = access.allowed_hosts(env)
KOSYNKA_RATES = access.rates(env)
KOSYNKA_TRUSTED_NETWORKS = access.trusted_networks(env)
KOSYNKA_METRICS_TOKEN = access.metrics_token(env)
KOSYNKA_PROXIES = env.number("KOSYNKA_PROXIES", 0, most=10)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if KOSYNKA_PROXIES else None

https = env.switch("KOSYNKA_HTTPS", False)
hsts_seconds = env.number("KOSYNKA_HSTS_SECONDS", 365 * 24 * 3600)
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = https
SECURE_REDIRECT_EXEMPT = [f"^{probe}/?$" for probe in PROBES]
SECURE_HSTS_SECONDS = hsts_seconds if https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = env.switch("KOSYNKA_HSTS_SUBDOMAINS", True)

smtp = mail.server(env)
EMAIL_HOST, EMAIL_PORT = smtp.host, smtp.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = smtp.user, smtp.password
EMAIL_USE_TLS, EMAIL_USE_SSL = smtp.scheme == "smtp+tls", smtp.scheme == "smtps"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = mail.sender(env)
KOSYNKA_PUBLIC_URL = mail.public_url(env)
KOSYNKA_EMAIL_ENABLED = bool(EMAIL_HOST and DEFAULT_FROM_EMAIL and KOSYNKA_PUBLIC_URL)

INSTALLED_APPS = [  # higher apps first: they fill the registries in this order
    "stats",
    "games.events",
    "games.contests",
    "games",
    "kosynka.players",
    "kosynka.ops",
    "kosynka.http.limits",
    "kosynka.web",
    "kosynka.panel",
    "kosynka.panel.apps.PanelAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "kosynka.http.observing.observe",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "kosynka.http.middleware.ApiCommonMiddleware",
    "kosynka.http.middleware.StaticFiles",
    "kosynka.http.middleware.Sessions",
    "kosynka.http.middleware.Common",
    "django.middleware.csrf.CsrfViewMiddleware",
    "kosynka.http.middleware.Authentication",
    "kosynka.http.middleware.Messages",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
APPEND_SLASH = False  # a redirect would drop a POST's body
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["kosynka.players.backends.LimitedBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# Only the admin panel has cookies.
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = LANGUAGE_COOKIE_PATH = "/admin/"

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LOCALE_PATHS = [Path(kosynka.__file__).parent / "locale"]

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # serves an installed package's files with no collectstatic

CORS_URLS_REGEX = r"^/api(/|$)"
CORS_ALLOWED_ORIGINS = access.cors_origins(env)
CORS_ALLOW_ALL_ORIGINS = not CORS_ALLOWED_ORIGINS
CORS_ALLOW_HEADERS = [
    "accept",
    "accept-language",
    "authorization",
    "content-type",
    "if-none-match",
    "kosynka-player",
    "x-request-id",
]
CORS_EXPOSE_HEADERS = ["date", "etag", "location", "retry-after", "x-request-id"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["kosynka.players.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["kosynka.http.bodies.JsonObjectParser"],
    "DEFAULT_SCHEMA_CLASS": "kosynka.http.openapi.ApiSchema",
    "EXCEPTION_HANDLER": "kosynka.http.handlers.handle_exception",
    "NON_FIELD_ERRORS_KEY": "body",
    "UNAUTHENTICATED_USER": None,
    "URL_FORMAT_OVERRIDE": None,
}

KOSYNKA_LOG_FORMAT = env.choice(
    "KOSYNKA_LOG_FORMAT", ["json", "text"], "text" if sys.stderr.isatty() else "json"
)
log_level = env.choice("KOSYNKA_LOG_LEVEL", ["debug", "info", "warning", "error"], "info")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": logs.JsonFormatter}, "text": {"()": logs.TextFormatter}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": KOSYNKA_LOG_FORMAT}},
    # Libraries stay at warnings whatever the level: their debug lines quote queries and values.
    "root": {"handlers": ["console"], "level": "ERROR" if log_level == "error" else "WARNING"},
    "loggers": {
        "kosynka": {"level": log_level.upper()},
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": [logs.has_traceback]},
        # Scanners send these all day, and the request's own line shows the 400.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}

env.check()
KOSYNKA_UNKNOWN_VARIABLES = env.unknown()
