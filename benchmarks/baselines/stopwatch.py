"""This middleware says in a header how long a request held the write lock, commit included."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from time import perf_counter

from django.http import HttpRequest, HttpResponse

from core import commands
from core.audit.models import AuditHead

View = Callable[[HttpRequest], HttpResponse]

_held = threading.local()
_take_lock = commands.take_lock


def _take_lock_timed(stack: ExitStack) -> AuditHead:
    def stop() -> None:
        _held.seconds = getattr(_held, "seconds", 0) + perf_counter() - began

    began = perf_counter()
    stack.callback(stop)  # It is first in, so it runs after the lock has been given back.
    head = _take_lock(stack)
    began = perf_counter()
    return head


def timing_the_lock(view: View) -> View:
    commands.take_lock = _take_lock_timed

    def timed(request: HttpRequest) -> HttpResponse:
        _held.seconds = 0
        response = view(request)
        response["Lock-Seconds"] = _held.seconds
        return response

    return timed
