#!/usr/bin/env python
"""The `kosynka` command, for a checkout that is not installed."""

import sys

from config.cli import main

if __name__ == "__main__":
    sys.exit(main())
