"""This module lists what an import removes or replaces, apart from today's prices and pots."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from accounting.exports.plans import title_of
from accounting.statements.shapes import SharingPlan
from core.money import dollars
from core.words import clock_time, long_date
from games.plans import GamePlan, ProgramPlan
from games.prizes import FixedPrize, PrizePlan
from games.rules.part_terms import part_terms
from games.rules.record import Calling
from hall.house_rules import HouseRules
from hall.policies.shapes import PolicyPlan
from planning.rules.changes import PRICED_RULES, rule_value
from planning.setup_file import bookkeeping, charities, house, playing, records, selling, tickets
from planning.shapes.catalogue import CancellationPlan, ClosedDayPlan, SpecialEventPlan, Week
from sessions.plans import PriceListPlan
from sessions.shapes.charities import SharePlan

Lines = Iterator[str]
Inventory = dict[str, Any]

# An import can remove or change an entry in these lists. It only adds to the others.
_LISTS = {
    "session": selling.SESSION_TYPES,
    "product": selling.PRODUCTS,
    "price list": selling.PRICE_LISTS,
    "program": playing.PROGRAMS,
    "pattern": playing.PATTERNS,
    "special event": selling.SPECIAL_EVENTS,
    "closed day": selling.CLOSED_DAYS,
    "cancellation": selling.CANCELLATIONS,
    "policy": house.POLICIES,
    "charity": charities.CHARITIES,
    "charities’ share": charities.CHARITY_SHARES,
    "way of sharing": charities.SHARING,
    "charity on the roster": charities.ROSTER,
    "weekly turn": charities.WEEKLY_ROSTER,
    "ticket type": tickets.TICKET_TYPES,
    "raffle": tickets.RAFFLES,
    "Braille card": records.BRAILLE_CARDS,
}


def inventory() -> Inventory:
    lists = {
        what: {section.key(entry): entry for entry in section.dump()}
        for what, section in _LISTS.items()
        if section.key
    }
    return lists | {
        "week": selling.WEEK.dump(),
        "rules": house.HOUSE_RULES.dump(),
        "books": bookkeeping.BOOKKEEPING.dump(),
    }


def removed_and_replaced(before: Inventory, after: Inventory) -> list[str]:
    sessions = {code: plan.name for code, plan in (after["session"] | before["session"]).items()}
    removed, replaced = [], []
    for what in _LISTS:
        for key, old in before[what].items():
            called, new = f"The {what} {_name(key, old, sessions)}", after[what].get(key)
            if new is None:
                removed.append(f"{called} is removed.")
            elif new != old:
                replaced.append(f"{called} is replaced by the file’s.")
                replaced += _games(old, new) if isinstance(old, ProgramPlan) else []
    return [
        *removed,
        *replaced,
        *(
            f"The way of sharing from {month:%B %Y} is the file’s."
            for month in after["way of sharing"]
            if month not in before["way of sharing"]
        ),
        *(
            f"The bookkeeper’s account for “{title_of(key)}” is replaced by the file’s."
            for key, old in before["books"].accounts.items()
            if after["books"].own(key) != old
        ),
        *_week(before["week"], after["week"], sessions),
        *_rules(before["rules"], after["rules"]),
    ]


def _name(key: Hashable, entry: Any, sessions: Mapping[str, str]) -> str:
    match entry:
        case PriceListPlan():
            return f"for {sessions[entry.session_type]} from {long_date(entry.starts_on)}"
        case SpecialEventPlan():
            return f"“{entry.name}” on {long_date(entry.date)}"
        case CancellationPlan():
            return f"of {sessions[entry.session_type]} on {long_date(entry.date)}"
        case ClosedDayPlan():
            return f"on {long_date(entry.date)}"
        case charities.WeeklyEntry():
            return f"of {entry.charity} from {long_date(entry.starts_on)}"
        case SharePlan() | SharingPlan():
            return f"from {entry.month:%B %Y}"
        case charities.RosterEntry():
            return f"for {sessions[entry.session_type]} on {long_date(entry.business_date)}"
        case records.BrailleEntry():
            return str(key)
        case PolicyPlan():
            return f"“{entry.title}”"
    return f"“{entry.name}”"


def _prizes(game: GamePlan) -> str:
    def worded(prize: PrizePlan) -> str:
        return dollars(prize.amount_cents) if isinstance(prize, FixedPrize) else prize.words()

    parts = [f"{part.pattern} {worded(part.prize)}" for part in game.parts]
    sides = [f"{side.title} {side.pays}" for side in game.side_prizes]
    return ", ".join([*parts, *(bonus.brief() for bonus in game.bonuses), *sides])


def _ways_of_playing(game: GamePlan) -> str:
    terms = Calling(game.wild_ball, game.wilds_free, game.free_numbers, game.letters).terms()
    for part in game.parts:
        terms += part_terms(part.faces, part.second_bingo_cents, part.second_bingo_bp)
    return "; ".join(terms) or "Ordinary play"


def _games(old: ProgramPlan, new: ProgramPlan) -> Lines:
    kept = {game.code: game for game in new.games}
    for game in old.games:
        if game.code not in kept:
            yield f"In “{old.name}”, the game {game.name} is removed."
        elif _prizes(game) != _prizes(kept[game.code]):
            yield f"In “{old.name}”, {game.name}: {_prizes(game)} → {_prizes(kept[game.code])}."
        was, now = _ways_of_playing(game), _ways_of_playing(kept.get(game.code, game))
        if was != now:
            yield f"In “{old.name}”, {game.name}: {was} → {now}."


def _week(old: Week, new: Week, sessions: Mapping[str, str]) -> Lines:
    for code, days in old.starts.items():
        for day, starts_at in days.items():
            then = new.starts.get(code, {}).get(day)
            if then != starts_at:
                now = clock_time(then) if then else "not held"
                yield f"{sessions[code]} on {day.title()}s: {clock_time(starts_at)} → {now}."


def _rules(old: HouseRules, new: HouseRules) -> Lines:
    chosen = dict(new)
    for name, value in old:
        if value != chosen[name] and name not in PRICED_RULES:
            title = HouseRules.model_fields[name].title
            was, now = rule_value(name, value), rule_value(name, chosen[name])
            yield f"The house rule “{title}”: {was} → {now}."
