"""Settings for a server of either version, whose time is what the file `STILL_CLOCK` says."""

import os
from datetime import datetime
from pathlib import Path

from django.utils import timezone

timezone.now = lambda: datetime.fromisoformat(Path(os.environ["STILL_CLOCK"]).read_text())

from config.settings import *  # noqa: E402, F403
