"""This module runs commands: every change takes one lock, one transaction and one audit entry.

A service is a function marked `@command("what.happened")`. It takes ids and loads its rows itself,
because anything read before the lock may be stale. Slow work, such as hashing a PIN or parsing a
file, goes before the call. A command called by another joins it.
"""

import json
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import timedelta
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet
from pydantic_core import to_json

from core import clock, timekeeping
from core.audit.models import AuditEntry, AuditHead, RememberedAnswer, digest
from core.database import stalls
from core.errors import Refusal
from core.prepared import insert, prepared

P = ParamSpec("P")
R = TypeVar("R")

ANSWERS_KEPT_FOR = timedelta(days=7)
_MOVE_HEAD = f"UPDATE {AuditHead._meta.db_table} SET number = %s, hash = %s"


@dataclass
class Command:
    """This gathers the audit entry of the command that is running."""

    number: int
    actor: Any
    facts: dict[str, Any] = field(default_factory=dict)
    session_id: int | None = None
    transfers: list[list[object]] = field(default_factory=list)
    endings: dict[Hashable, Callable[[], None]] = field(default_factory=dict)


@dataclass
class _Write:
    """A write is one transaction.

    It takes the lock at its first command and keeps it to its end.
    """

    stack: ExitStack
    key: str = ""
    fingerprint: str = ""
    head: AuditHead | None = None
    command: Command | None = None
    urgent: bool = False
    first: tuple[str, Any] | None = None


class _Replay(Exception):
    def __init__(self, answer: str) -> None:
        self.answer = answer


_process_lock = threading.Lock()
_write: ContextVar[_Write | None] = ContextVar("write", default=None)
_publisher: Callable[[int, bool], None] | None = None


def register_publisher(publisher: Callable[[int, bool], None]) -> None:
    """Register the function to call after each commit.

    It is given the hall's new version, and whether screens need it at once.
    """
    global _publisher
    _publisher = publisher


def command(action: str, *, urgent: bool = False) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Make a service of a function that takes `actor=`: a member of staff, or None for a job."""

    def decorate(service: Callable[P, R]) -> Callable[P, R]:
        @wraps(service)
        def run(*args: P.args, **kwargs: P.kwargs) -> R:
            joined = _write.get()
            with nullcontext(joined) if joined else _writing() as write:
                write.urgent |= urgent
                with _step(action) if write.command else _entry(write, action, kwargs):
                    return service(*args, **kwargs)

        return run

    return decorate


def current() -> Command:
    write = _write.get()
    if write is None or write.command is None:
        raise RuntimeError("Writes belong inside a @command service.")
    return write.command


def note(*, session_id: int | None = None, **facts: Any) -> None:
    """Add to the audit entry. It is kept for ever: no PINs, and no player's personal details."""
    running = current()
    running.facts.update(facts)
    running.session_id = running.session_id or session_id


def hurry() -> None:
    """Make the running command urgent, where only its work can show that screens wait for it."""
    if write := _write.get():
        write.urgent = True


def at_end(key: Hashable, work: Callable[[], None]) -> None:
    """Have the running command, if there is one, do this last. Each key's first work is done."""
    if (write := _write.get()) and write.command:
        write.command.endings.setdefault(key, work)


def answer_once(work: Callable[[], str], *, key: str, fingerprint: str, sender: str = "") -> str:
    """Run a request's commands and store its answer with them; a repeat gets that answer."""
    try:
        with _writing(key, fingerprint) as write:
            answer = work()
            if key and write.head:
                remembered = RememberedAnswer(
                    key=key, fingerprint=fingerprint, answer=answer, at=clock.now(), sender=sender
                )
                insert([remembered])
            return answer
    except _Replay as replay:
        return replay.answer


@command("answers.forgotten")
def forget_old_answers(*, actor: None = None) -> None:
    before = clock.sure_now() - ANSWERS_KEPT_FOR
    count, _ = RememberedAnswer.objects.filter(at__lt=before).delete()
    note(count=count)


@command("refused")
def _log_refusal(*, actor: Any, action: str, refusal: Refusal) -> None:
    note(action=action, code=refusal.code, message=refusal.message)


@contextmanager
def _writing(key: str = "", fingerprint: str = "") -> Iterator[_Write]:
    write = _Write(ExitStack(), key, fingerprint)
    try:
        with ExitStack() as outer, write.stack:
            outer.callback(_write.reset, _write.set(write))
            yield write
    except Refusal as refusal:
        if key and not write.first:
            _replay_if_answered(write)  # The route's own reads may refuse what is already done.
        if refusal.logged and write.first:
            _log_refusal(action=write.first[0], actor=write.first[1], refusal=refusal)
        raise
    if write.head and _publisher:
        publish, version = _publisher, write.head.number
        transaction.on_commit(lambda: publish(version, write.urgent), robust=True)


@prepared
def _locked_head() -> QuerySet[AuditHead]:
    return AuditHead.objects.select_for_update().filter(id=1)


@prepared
def _answers_under(key: str) -> QuerySet[RememberedAnswer]:
    return RememberedAnswer.objects.filter(key=key)


def take_lock(stack: ExitStack) -> AuditHead:
    """Take the hall's write lock and open a transaction, both of which last as long as `stack`."""
    if connection.vendor == "sqlite":
        # SQLite has no row locks, and its busy handler makes waiting writers sleep.
        stack.enter_context(_process_lock)
    stack.enter_context(transaction.atomic())
    if connection.vendor == "postgresql":
        stalls.limit_this_write()
    if heads := _locked_head():
        return heads[0]
    return AuditHead.objects.select_for_update().get_or_create(id=1)[0]


def _replay_if_answered(write: _Write) -> None:
    if answers := _answers_under(write.key):
        earlier = answers[0]
        if earlier.withdrawn:
            raise Refusal("attempt_withdrawn", "That came too late, and was not done.")
        if earlier.fingerprint != write.fingerprint:
            raise Refusal("key_reused", "That Idempotency-Key was used for a different request.")
        raise _Replay(earlier.answer)


@contextmanager
def _entry(write: _Write, action: str, arguments: dict[str, Any]) -> Iterator[None]:
    """Run an outermost command: take the lock if need be, and add its audit entry if it
    succeeds.
    """
    actor = arguments.get("actor")
    with ExitStack() as undo:
        if write.head:
            head = write.head
            undo.enter_context(transaction.atomic())
        else:
            write.first = (action, actor)
            head = take_lock(undo)
            if write.key:
                _replay_if_answered(write)
            timekeeping.catch_up(head)
            reading = clock.read()
            timekeeping.admit(reading)
            undo.enter_context(clock.fixed_at(reading.now, reading.doubt))
        write.command = running = Command(head.number + 1, actor)
        try:
            yield
            _run_endings(running)
        finally:
            write.command = None
        _seal(head, action, running)
        if write.head is None:
            # It worked, so the lock and the transaction now last to the end of the request.
            write.head = head
            write.stack.push(undo.pop_all())


def _run_endings(running: Command) -> None:
    done = 0
    while done < len(running.endings):  # One may add another.
        list(running.endings.values())[done]()
        done += 1


def _seal(head: AuditHead, action: str, running: Command) -> None:
    entry = AuditEntry(
        number=running.number,
        at=clock.now(),
        actor=running.actor,
        action=action,
        session_id=running.session_id,
        facts=json.loads(to_json(running.facts)),
        transfers_digest=digest(running.transfers) if running.transfers else "",
    )
    entry.hash = entry.hash_after(head.hash)
    insert([entry])
    head.number, head.hash = entry.number, entry.hash
    with connection.cursor() as cursor:
        cursor.execute(_MOVE_HEAD, [head.number, head.hash])
    timekeeping.follow(head, entry)


@contextmanager
def _step(action: str) -> Iterator[None]:
    """Run a command inside another, and list its facts under `steps` in the outer one's entry."""
    running = current()
    outer, running.facts = running.facts, {"action": action}
    posted = len(running.transfers)
    try:
        with transaction.atomic():  # The outer one may catch a refusal and carry on.
            yield
        outer.setdefault("steps", []).append(running.facts)
    except BaseException:
        del running.transfers[posted:]
        raise
    finally:
        running.facts = outer
