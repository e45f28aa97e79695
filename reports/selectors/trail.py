"""These selectors search the audit trail."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from django.db import connection
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from core.audit.models import AuditEntry
from core.errors import BadInput
from core.money import dollars
from core.searching import pattern_in_json, plain
from games.models import Game
from hall.details.selectors.past_names import past_staff_names
from hall.staff.models import Staff
from reports.framework import ReportRequest
from reports.rules.entry_words import Wording, action_words
from reports.selectors.books import sessions_asked
from turbo.models import TurboGame

MOST_WORDS = 6


def actions() -> dict[str, str]:
    """Return the words for each action that is in the trail.

    The query hops along the index from each action to the next, where DISTINCT would read it all.
    """
    table = AuditEntry._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE found(name) AS (SELECT MIN(action) FROM {table} UNION ALL "
            f"SELECT (SELECT MIN(action) FROM {table} WHERE action > found.name) "
            "FROM found WHERE name IS NOT NULL) SELECT name FROM found WHERE name IS NOT NULL"
        )
        found = sorted((name for (name,) in cursor.fetchall()), key=action_words)
    return {name: action_words(name) for name in found}


def _mentions(word: str, names: dict[int, str], known: dict[str, str]) -> Q:
    """Match entries that mention a word, or a ball or an amount as the trail shows it."""
    if amount := re.fullmatch(r"(?:\$|(?=\d+\.))(\d+)(?:\.(\d\d))?", word.replace(",", "")):
        # Whole, or $8.00 would find $80.00. An amount may also be in a message, as it is written.
        cents = int(amount[1] + (amount[2] or "00"))
        stored = Q(words__contains=f'_cents": {cents},') | Q(words__contains=f'_cents": {cents}}}')
        return stored | Q(words__contains=dollars(cents))
    found = Q(actor__in=[key for key, name in names.items() if plain(word) in plain(name)])
    found |= Q(action__in=[key for key, name in known.items() if plain(word) in plain(name)])
    if ball := re.fullmatch(r"[BINGO]-?(\d\d?)", word.upper()):
        found |= Q(words__regex=rf'"(ball|other)": {int(ball[1])}[,}}]')
    # The word as typed, and its other cases, find the scripts that have no plain letters.
    forms = {word, word.lower(), word.upper(), word.title(), plain(word) or word}
    for text in {word} if word.isascii() else forms:
        found |= Q(words__icontains=text) | Q(words__icontains=json.dumps(text)[1:-1])
    return found | _with_any_accents(word)


def _with_any_accents(word: str) -> Q:
    if not plain(word):
        return Q()
    spelt = Q(words__regex=pattern_in_json(word))
    # SQLite runs a regular expression in Python, so spare it the entries that have no accent.
    return Q(words__contains="\\u") & spelt if connection.vendor == "sqlite" else spelt


def _game_of(entry: AuditEntry) -> int | None:
    game = entry.facts.get("game")
    return game if isinstance(game, int) else None


def _is_turbo(entry: AuditEntry) -> bool:
    """Say whether the entry's game is a Turbo game, whose ids overlap with other games'."""
    return entry.action.startswith("turbo.")


def wordings(entries: Sequence[AuditEntry], zone: ZoneInfo) -> list[Wording]:
    """Return a `Wording` for each entry, which names its people and its game."""
    past, usernames = past_staff_names(), dict(Staff.objects.values_list("id", "username"))
    ids = {_game_of(each) or 0 for each in entries} | {0}
    games = dict(Game.objects.filter(id__in=ids).values_list("id", "name"))
    numbers = TurboGame.objects.filter(id__in=ids).values_list("id", "number")
    turbo = {key: f"Turbo {number}" for key, number in numbers}

    @cache
    def wording(last_naming: int, is_turbo: bool) -> Wording:
        people = past.all_at_entry(last_naming)
        by_username = {usernames[key]: name for key, name in people.items()}
        names: dict[str, Mapping[Any, str]] = {"holder": people}
        names |= dict.fromkeys(("approved_by", "seller", "manager"), by_username)
        return Wording(zone, {**names, "game": turbo if is_turbo else games})

    return [wording(past.last_naming(each.number), _is_turbo(each)) for each in entries]


def replay_address(entry: AuditEntry) -> str:
    """Return the address of the replay of the entry's game, or "" if it has none."""
    game = _game_of(entry)
    if not game:
        return ""
    return f"/reports/replays/turbo/{game}/" if _is_turbo(entry) else f"/reports/replays/{game}/"


def entries_asked(request: ReportRequest, names: dict[int, str]) -> QuerySet[AuditEntry]:
    """Return the matching entries, latest first. A chosen session's may be of any date."""
    entries = AuditEntry.objects.order_by("-at", "-number")
    if not request["session_id"]:
        entries = entries.filter(at__range=request.moments)
    if request["session_id"] or request["session_type"]:
        entries = entries.filter(session_id__in=sessions_asked(request).values("id"))
    if request["staff_id"]:
        entries = entries.filter(actor=int(request["staff_id"]))
    if request["action"]:
        entries = entries.filter(action=request["action"])
    if words := request["text"].split():
        if len(words) > MOST_WORDS:
            raise BadInput.at("text", f"Search for at most {MOST_WORDS} words.")
        known = actions()
        mentions = [_mentions(word, names, known) for word in words]
        return entries.alias(words=Cast("facts", TextField())).filter(*mentions)
    return entries
