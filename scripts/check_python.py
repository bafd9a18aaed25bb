"""Says what keeps this Python from making Kosynka's environment. It runs on old ones too."""

import importlib.util
import platform
import sys

if tuple(sys.version_info) < (3, 11):
    sys.exit("Kosynka needs Python 3.11 or newer: make PYTHON=python3.11 ...")
if importlib.util.find_spec("ensurepip") is None:
    sys.exit(
        "This Python cannot make a virtual environment. "
        "On Debian or Ubuntu: sudo apt install python3-venv"
    )
if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
    sys.exit(
        "Numba, which compiles the solver, has no build for an Intel Mac. Use Docker "
        "(docs/deployment.md), or on Apple silicon a Python that is built for it."
    )
