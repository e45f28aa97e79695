"""These rules say what an edit does to today's prices and pots, with old and new figures."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from core.money import dollars, rate_words
from core.words import listed, long_date
from planning.rules.packages import contents
from planning.rules.snapshot import PotToday, SetupSnapshot
from progressives.rules.terms import games_for
from sessions.plans import PackagePlan
from sessions.terms import terms_words
from tickets.raffles.rules.plan import RafflePlan

Lines = Iterator[str]

# The house rules that are prices, or that feed a pot.
PRICED_RULES = {
    "turbo_price_cents": "A Turbo Challenge card",
    "turbo_prize_bp": "The Turbo Challenge prize’s share of sales",
    "turbo_pot_bp": "The Turbo Challenge pot’s share of sales",
}
RETIRING = "No later session plays for a retired pot, and its money stays on the books."


def changes_today(before: SetupSnapshot, after: SetupSnapshot) -> list[str]:
    """Return a line for each change, with the pots first. A new name alone is no change."""
    lines = [
        line for code, old in before.pots.items() for line in _pot(old, after.pots.get(code, old))
    ]
    for code, name in before.session_names.items():
        if code not in after.session_names:
            if before.lists_of(code):
                lines.append(f"{name} is removed, with its prices.")
            continue
        # A session's very first prices replace nothing.
        checks = (_prices, _packages, _pots_played) if before.lists_of(code) else ()
        name = after.session_names[code]
        lines += [f"{name}, {line}" for check in checks for line in check(code, before, after)]
    others = (_terms, _events, _priced_rules, _raffles, _break_opens)
    return [*lines, *(line for check in others for line in check(before, after))]


def newly_retired(before: SetupSnapshot, after: SetupSnapshot) -> list[PotToday]:
    return [pot for code, pot in before.pots.items() if after.pots[code].retired > pot.retired]


def _pot(old: PotToday, new: PotToday) -> Lines:
    name = f"The {new.plan.name.removesuffix(' pot')} pot"
    if new.retired and not old.retired:
        yield f"{name} is retired, holding {dollars(old.held_cents)}."
    elif old.retired and not new.retired:
        yield f"{name} is brought back, holding {dollars(new.held_cents)}."
    if old.balance_cents != new.balance_cents:
        yield f"{name}: {dollars(old.balance_cents)} → {dollars(new.balance_cents)}."
    if old.seed_cents != new.seed_cents:
        yield f"{name}’s seed: {dollars(old.seed_cents)} → {dollars(new.seed_cents)}."
    if old.count != new.count:
        yield f"{name}’s count: {old.count or 'none'} → {new.count or 'none'}."
    if old.plan.model_dump(exclude={"name"}) != new.plan.model_dump(exclude={"name"}):
        dropped = " ".join(each for each in old.summary if each not in new.summary)
        added = " ".join(each for each in new.summary if each not in old.summary)
        if dropped:
            yield f"{name}, until now: {dropped}"
        if added:
            # No session keeps a copy of a side game's pot.
            when = (
                "its next game, even in an open session"
                if new.plan.winning.of_side_game
                else "now on"
            )
            yield f"{name}, from {when}: {added}"


def _price(cents: int | None) -> str:
    return "not sold" if cents is None else dollars(cents)


def _prices(session_type: str, before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    old = before.prices_on(session_type, before.today)
    new = after.prices_on(session_type, after.today)
    scheduled = [each for each in after.lists_of(session_type) if each.starts_on > after.today]
    for code, name in {**before.product_names, **after.product_names}.items():
        if old.get(code) == new.get(code):
            continue
        line = f"{name}: {_price(old.get(code))} → {_price(new.get(code))}."
        # A scheduled list may undo the change, so say what happens when it starts.
        if scheduled and code in after.product_names:
            then = scheduled[0].prices_cents.get(code)
            verb = "is still" if then == new.get(code) else "is"
            line += f" From {long_date(scheduled[0].starts_on)} it {verb} {_price(then)}."
        yield line


def _terms(before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    """Word each change to the lower prices, needs or tax of something that is sold today."""
    sold = {code for kind in before.session_names for code in before.prices_on(kind, before.today)}
    names = {**before.product_names, **after.product_names}
    for code, product in after.products.items():
        if code in sold:
            was, now = (
                ", ".join(terms_words(each, names, after.today)) or "one price"
                for each in (before.products[code], product)
            )
            if was != now:
                yield f"{product.name}: {was} → {now}."


def _packages_today(session_type: str, snapshot: SetupSnapshot) -> dict[str, PackagePlan]:
    in_force = snapshot.list_on(session_type, snapshot.today)
    return {each.code: each for each in in_force.packages} if in_force else {}


def _offer(package: PackagePlan | None, names: Mapping[str, str]) -> str:
    if package is None:
        return "not sold"
    return f"{dollars(package.price_cents)} for {contents(package.items, names)}"


def _packages(session_type: str, before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    old, new = _packages_today(session_type, before), _packages_today(session_type, after)
    names = {**before.product_names, **after.product_names}
    for code, package in (old | new).items():
        was, now = _offer(old.get(code), names), _offer(new.get(code), names)
        if was != now:
            yield f"the package “{package.name}”: {was} → {now}."


def _games_for_pot(code: str, session_type: str, snapshot: SetupSnapshot) -> dict[str, str]:
    sold = snapshot.prices_on(session_type, snapshot.today)
    games = snapshot.games_today(session_type)
    played = games_for(snapshot.pots[code].plan, session_type, games, sold)
    return {game.code: game.name for game in played}


def _pots_played(session_type: str, before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    for code, pot in before.pots.items():
        if pot.retired or after.pots[code].retired:
            continue
        old = _games_for_pot(code, session_type, before)
        new = _games_for_pot(code, session_type, after)
        name = f"the {after.pots[code].plan.name} pot"
        if dropped := [old[game] for game in old if game not in new]:
            yield f"{name}: no longer played for{f' in {listed(dropped)}' if new else ''}."
        if added := [new[game] for game in new if game not in old]:
            yield f"{name}: now played for in {listed(added)}."


def _events(before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    for code, name in after.session_names.items():
        if code in after.events and code not in before.events:
            yield f"“{after.events[code]}” is held today, at {name}’s prices."
            for part, usual, special in _guarantees(code, after):
                yield f"{name}, {part}: {usual} → {special}."
        elif code in before.events and code not in after.events:
            yield f"“{before.events[code]}” is no longer held today."
            for part, usual, special in _guarantees(code, before):
                yield f"{name}, {part}: {special} → {usual}."


def _guarantees(session_type: str, snapshot: SetupSnapshot) -> Iterator[tuple[str, str, str]]:
    """Yield each prize that a special event raises, with its usual amount and the event's."""
    for game in snapshot.games_today(session_type):
        for part in game.parts:
            if part.special_event_cents > part.prize.amount_cents:
                least = "at least " if part.prize.varies else ""
                yield (
                    f"the prize for {game.name}, {part.pattern}",
                    least + dollars(part.prize.amount_cents),
                    least + dollars(part.special_event_cents),
                )


def _raffle_today(plan: RafflePlan | None, snapshot: SetupSnapshot, session_type: str) -> str:
    if plan is None or not plan.is_sold_in(session_type, snapshot.today):
        return "not sold"
    rates = plan.rates_on(snapshot.today)
    to_pot = f" and {rate_words(rates.pot_bp)} to its pot" if rates.pot_bp else ""
    return f"{plan.prices}, with {rate_words(rates.prize_bp)} to the winner{to_pot}"


def _raffles(before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    """Word each change to a raffle that was already set up, once for the sessions that share it."""
    for code, old in before.raffles.items():
        sessions: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for kind, name in after.session_names.items():
            was = _raffle_today(old, before, kind)
            now = _raffle_today(after.raffles.get(code), after, kind)
            if was != now:
                sessions[was, now].append(name)
        for (was, now), names in sessions.items():
            yield (
                f"The raffle {old.name}, at {listed(names)}: {was} → {now}. "
                "That includes an open session, unless it has sold this raffle."
            )


def _break_opens(before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    for code, old in before.ticket_types.items():
        new = after.ticket_types.get(code, old)
        for what, was, now in (
            ("a ticket", old.price_cents, new.price_cents),
            ("the event prize", old.event_prize_cents, new.event_prize_cents),
        ):
            if was != now:
                yield f"{new.name}, {what} in an unopened deal: {dollars(was)} → {dollars(now)}."


def rule_value(name: str, value: object) -> str:
    """Word the value of a house rule."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int) and name.endswith("_cents"):
        return dollars(value)
    if isinstance(value, int) and name.endswith("_bp"):
        return rate_words(value)
    return "none" if value in (None, "") else str(value).replace("_", " ")


def _priced_rules(before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    old, new = dict(before.rules), dict(after.rules)
    for name, title in PRICED_RULES.items():
        if old[name] != new[name]:
            yield f"{title}: {rule_value(name, old[name])} → {rule_value(name, new[name])}."
