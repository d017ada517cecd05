"""Buttons, menus and forms: read the custom_id, call one use case, send its card."""

from importlib import import_module
from pkgutil import iter_modules

# Importing a module registers its controls.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
