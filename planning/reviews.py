"""This module reviews each edit of the set-up, by comparing the set-up before and after it.

An edit that would break a program is refused. One that changes today's prices or pots, or brings in
an unlikely amount, must be confirmed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import date

from core.errors import BadInput, Refusal
from core.questions import ask
from hall.setup_review import register_reviewer
from planning.rules.changes import RETIRING, changes_today, newly_retired
from planning.rules.snapshot import SetupSnapshot
from planning.rules.unlikely import unlikely_amounts
from planning.selectors.mistakes import mistakes_for_session, mistakes_since, saved_mistakes
from planning.selectors.snapshot import setup_snapshot
from sessions.models import BingoSession


class SetupReviewer:
    @contextmanager
    def reviewing(self, field: str) -> Iterator[None]:
        before, old_mistakes = setup_snapshot(), saved_mistakes()
        yield
        if mistakes := mistakes_since(old_mistakes):
            message = f"That would break {mistakes[0].words}"
            raise BadInput("bad_input", message, fields={field: message} if field else None)
        self.question(before, setup_snapshot())

    def question(self, before: SetupSnapshot, after: SetupSnapshot) -> None:
        changes = changes_today(before, after)
        unlikely = [f"Check this. {line}" for line in unlikely_amounts(before, after)]
        if changes:
            message = "This changes today’s prices or pots."
            if newly_retired(before, after):
                message += f" {RETIRING}"
            if BingoSession.objects.filter(status=BingoSession.Status.OPEN).exists():
                message += " A session that is already open keeps its prices and rules."
            ask(message, lines=[*unlikely, *changes], yes="Make the change")
        elif unlikely:
            ask("An amount is far from the likely one.", lines=unlikely, yes="Save it as typed")

    def require_playable(self, session_type: str, day: date) -> None:
        if mistakes := list(mistakes_for_session(session_type, day)):
            raise Refusal(
                "program_mistake",
                f"The session cannot open until a manager mends {mistakes[0].words}",
                findings=[asdict(each.finding) for each in mistakes],
            )


register_reviewer(SetupReviewer())
