"""Settings for a server with short deadlines, and pages that misbehave."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.kosynka.server.pages"
