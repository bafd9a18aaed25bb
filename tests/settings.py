"""The real settings, kept away from the developer's own data. `DATABASE_URL` still applies."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("KOSYNKA_")]:
    if name != "KOSYNKA_CACHE_DIR":
        del os.environ[name]
os.environ["KOSYNKA_DATA_DIR"] = tempfile.mkdtemp(prefix="kosynka-tests-")
os.environ["KOSYNKA_RATE_LIMITS"] = "off"
atexit.register(shutil.rmtree, os.environ["KOSYNKA_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # for speed
