from importlib import import_module
from importlib.util import find_spec
from pkgutil import walk_packages

from django.conf import settings


def import_from_every_app(name: str) -> None:
    """Import each app's module or package of this name, so that its decorators register."""
    for app in reversed(settings.HALL_APPS):
        if find_spec(f"{app}.{name}"):
            found = import_module(f"{app}.{name}")
            for module in walk_packages(getattr(found, "__path__", []), f"{found.__name__}."):
                import_module(module.name)
