"""The names that another program may rely on, beyond those in the API's schema."""

import ast
import re
from pathlib import Path

from django.conf import settings
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import get_resolver

from core.errors import Refusal
from core.jobs.registry import all_jobs
from hall.web.pages import PAGES
from ledger.accounts import KINDS
from reports.framework.registry import all_reports

CHECKOUT = Path(__file__).resolve().parents[2]


def _family(kind):
    return {kind.__name__}.union(*map(_family, kind.__subclasses__()))


def _codes_in(argument):
    match argument:
        case ast.Constant(value=str(text)) if text.isidentifier():
            return [text]
        case ast.IfExp(body=one, orelse=other):
            return _codes_in(one) + _codes_in(other)
    return []


def error_codes():
    makers = _family(Refusal) | {"_with_status"}
    for app in settings.HALL_APPS:
        for file in (CHECKOUT / app).rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in makers:
                    yield from (code for each in node.args for code in _codes_in(each))


def _options(command):
    for action in command.create_parser("bingohall", "")._actions:
        for name in action.option_strings or [action.dest.upper()]:
            yield name
            yield from (f"{name} {choice}" for choice in action.choices or ())


def commands():
    djangos = set(_options(BaseCommand()))
    for name, app in get_commands().items():
        if app in settings.HALL_APPS:
            yield name
            ours = set(_options(load_command_class(app, name))) - djangos
            yield from (f"{name} {option}" for option in ours)


def reports():
    for report in all_reports():
        yield report.name
        yield from (f"{report.name}?{each.name}" for each in report.filters)


def public_names():
    _ = get_resolver().url_patterns  # Pages register themselves as the addresses are loaded.
    environment = (CHECKOUT / "bingohall/settings.py").read_text(encoding="utf-8")
    names = {
        "error codes": error_codes(),
        "commands": commands(),
        "settings": re.findall(r'"(BINGOHALL_\w+|\w+_URL)"', environment),
        "pages": (re.sub(r"<[^>]+>", "*", f"/{page.address}") for page in PAGES),
        "reports": reports(),
        "jobs": all_jobs(),
        "kinds of account": KINDS,
    }
    return {kind: sorted(set(found)) for kind, found in names.items()}
