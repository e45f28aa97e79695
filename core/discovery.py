"""This module finds the modules whose decorators register routes, pages, jobs and the like."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from django.conf import settings


def import_from_every_app(name: str) -> None:
    """Import each module or package of this name, in an app or in one of its subjects."""
    for app in reversed(settings.HALL_APPS):
        for module in _modules_of(app):
            if name in module.split(".")[1:3]:
                import_module(module)


@cache
def _modules_of(app: str) -> list[str]:
    return [name for folder in import_module(app).__path__ for name in _walk(folder, app)]


def _walk(folder: str, package: str) -> Iterator[str]:
    """List a package's modules without importing any, which `walk_packages` would do."""
    for module in iter_modules([folder]):
        name = f"{package}.{module.name}"
        yield name
        if module.ispkg:
            yield from _walk(f"{folder}/{module.name}", name)
