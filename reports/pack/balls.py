"""This module makes the pack's tables of balls and their corrections."""

from datetime import datetime
from zoneinfo import ZoneInfo

from core.audit.models import AuditEntry
from core.words import clock_time
from floor.closing.shapes import ClosingSummary
from games.models import CallEntry, Game
from games.rules.record import Record, label, replay
from reports.framework import Cell, Table, count, moment, text
from reports.pack.selling import NONE, People
from sessions.models import BingoSession

CORRECTIONS = {
    "replace": "{ball} was really {other}",
    "insert": "{ball} had been left out",
    "remove": "{ball} was never drawn",
}


def _record_at(game: Game, until: datetime) -> Record:
    if not game.log.filter(at__gt=until).exists():
        return game.record
    log = [line.entry for line in game.log.filter(at__lte=until)]
    return game.calling.record(replay(log))


def _balls(game: Game, record: Record) -> str:
    called = ", ".join(f"({ball})" if ball in record.wilds else str(ball) for ball in record.calls)
    terms = "".join(f"{each}. " for each in game.calling.terms(record.calls))
    why = "when already wild" if game.calling.is_plain else "but no call"
    dead = f"; drawn {why}: {', '.join(map(str, record.dead))}" if record.dead else ""
    state = "" if game.status == Game.Status.FINISHED else f" [{game.status}]"
    return f"{terms}{called}{dead}{state}".strip()


def _ball_logs(
    session: BingoSession, until: datetime, zone: ZoneInfo, people: People
) -> list[Table]:
    entries = CallEntry.objects.filter(game__session=session, at__lte=until)
    records = {game: _record_at(game, until) for game in session.games.all()}
    corrections: list[list[Cell]] = [
        [
            entry.at,
            entry.game.name,
            CORRECTIONS[entry.action].format(ball=entry.ball, other=entry.other),
            people.get(entry.actor_id, ""),
        ]
        for entry in entries.exclude(action=CallEntry.Action.CALL).select_related("game")
    ]
    late = set(entries.filter(late=True).values_list("game_id", flat=True))
    rows: list[list[Cell]] = [
        [
            game.name,
            clock_time(game.started_at.astimezone(zone)) if game.started_at else None,
            len(record.calls),
            _balls(game, record) + (" [some entered late]" if game.id in late else ""),
        ]
        for game, record in records.items()
    ]
    columns = [
        text("game", "Game"),
        text("started", "Started"),
        count("calls", "Calls", summed=False),
        text("balls_in_order", "Balls in order"),
    ]
    return [
        Table(
            "ball-logs",
            "Ball logs",
            columns,
            rows,
            note="As corrected. A number in brackets was wild.",
        ),
        Table(
            "corrections",
            "Corrections",
            [
                moment("at", "Time"),
                text("game", "Game"),
                text("correction", "Correction"),
                text("by", "By"),
            ],
            corrections,
            empty=NONE,
        ),
    ]


def _prize_balls(session: BingoSession, summary: ClosingSummary, people: People) -> list[Table]:
    """List the draws from the audit trail, which a correction after the close leaves alone."""
    entries = AuditEntry.objects.filter(
        action="prize_ball.drawn", session_id=session.id, number__lte=summary.audit_head.number
    )
    games = dict(session.games.values_list("id", "name"))
    rows: list[list[Cell]] = [
        [
            entry.at,
            entry.facts["name"],
            games[entry.facts["game"]],
            label(entry.facts["ball"]),
            label(entry.facts["was"]) if entry.facts.get("was") else "",
            people.get(entry.actor_id, ""),
        ]
        for entry in entries.order_by("number")
    ]
    columns = [
        moment("at", "Time"),
        text("drawn_as", "Drawn as"),
        text("game", "Game"),
        text("ball", "Ball"),
        text("in_place_of", "In place of"),
        text("by", "By"),
    ]
    note = "A Super Ball is for its own game. A Gold Ball holds for the session."
    return (
        [Table("prize-balls", "Balls drawn for prizes", columns, rows, note=note)] if rows else []
    )


def tables(
    session: BingoSession, summary: ClosingSummary, until: datetime, zone: ZoneInfo, people: People
) -> list[Table]:
    return [*_ball_logs(session, until, zone, people), *_prize_balls(session, summary, people)]
