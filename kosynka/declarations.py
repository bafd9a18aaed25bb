"""What higher apps declare and lower ones collect, as Django does with `admin` modules."""

from importlib import import_module
from typing import Any

from django.apps import apps
from django.utils.module_loading import module_has_submodule


def declared(module: str, name: str) -> list[Any]:
    """`name` in each installed app's `module`, in the order of `INSTALLED_APPS`."""
    modules = [
        import_module(f"{app.name}.{module}")
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, module)
    ]
    return [getattr(each, name) for each in modules if hasattr(each, name)]
