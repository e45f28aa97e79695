"""These rules compare a session's prices and games before and after an amendment."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from core.money import spoken_dollars
from core.words import listed
from games.plans import GamePlan, PartPlan
from sessions.plans import PackagePlan

Lines = Iterator[str]
ANNOUNCEMENT_LENGTH = 200
# A setting that is not named here is worded by its own name.
SETTING_NAMES = {
    "papers": "paper",
    "lucky_pots": "pots",
    "skips_pots": "pots",
    "mock": "mock game",
    "must_go": "MUST GO part",
    "spares_pots": "MUST GO part",
    "second_bingo_bp": "second bingo",
    "played_on": "paper or devices",
    "precall_balls": "pre-call",
    "precall_before": "pre-call",
    "special_event_cents": "guarantee",
}


@dataclass(frozen=True)
class Lineup:
    """This is what a session sells and plays."""

    prices_cents: Mapping[str, int]
    packages: Sequence[PackagePlan]
    games: Sequence[GamePlan]


def repriced(package: PackagePlan, price_cents: int, list_cents: Mapping[str, int]) -> PackagePlan:
    """Return the package at this price, or at what its items now cost singly if that is less."""
    worth = package.cost_singly(list_cents)
    return package.model_copy(update={"price_cents": min(price_cents, worth)})


def too_late_for(before: Lineup, after: Lineup, started: Collection[str]) -> GamePlan | None:
    """Return a started game that the amendment changes, drops or moves past another."""
    old = [game for game in before.games if game.code in started]
    new = [game for game in after.games if game.code in started]
    altered = [game for game in old if game not in new]
    moved = [game for game, other in zip(old, new, strict=False) if game != other]
    return next(iter(altered or moved), None)


def breaks_a_link(before: Lineup, after: Lineup) -> str:
    """Say how an amendment would take a linked game off its link's terms, if it would."""
    old = {game.code: game for game in before.games}
    for game in after.games:
        was, products = old.get(game.code), {paper.product for paper in game.papers}
        if was is None:
            if game.link and products & before.prices_cents.keys():
                return f"{game.name} is linked, so it needs paper that is new to this session."
        elif game.link and not was.link:
            return f"{was.name} cannot become a linked game. Add the linked game beside it."
        elif was.link:
            same_paper = products == {paper.product for paper in was.papers}
            if game.parts[0] != was.parts[0] or not same_paper:
                return f"{was.name} is linked, so it keeps its pattern, its prize and its product."
            if any(before.prices_cents[code] != after.prices_cents[code] for code in products):
                return f"{was.name} is linked, so its paper keeps the link's price."
    return ""


def changes_between(before: Lineup, after: Lineup, names: Mapping[str, str]) -> list[str]:
    """Return a sentence for each change, as the room is told it. `names` has the products'."""
    return [*_prices(before, after, names), *_games(before.games, after.games)]


def _prices(before: Lineup, after: Lineup, names: Mapping[str, str]) -> Lines:
    for code, cents in after.prices_cents.items():
        if code not in before.prices_cents:
            yield f"{names[code]} is now on sale, at {spoken_dollars(cents)}."
        elif cents != before.prices_cents[code]:
            yield _new_price(names[code], before.prices_cents[code], cents)
    for old, new in zip(before.packages, after.packages, strict=True):
        if old != new:
            yield _new_price(f"The package “{new.name}”", old.price_cents, new.price_cents)


def _new_price(name: str, old_cents: int, new_cents: int) -> str:
    return f"{name} now costs {spoken_dollars(new_cents)} (was {spoken_dollars(old_cents)})."


def _games(before: Sequence[GamePlan], after: Sequence[GamePlan]) -> Lines:
    old, new = {game.code: game for game in before}, {game.code: game for game in after}
    for game in before:
        if game.code not in new:
            yield f"{game.name} will not be played. Keep its paper for a refund."
    for game in after:
        if game.code in old:
            yield from _game(old[game.code], game)
        else:
            yield f"{game.name} is added: {_parts(game)}."
    if [code for code in old if code in new] != [code for code in new if code in old]:
        yield f"The order of games is now {listed([game.name for game in after])}."


def _parts(game: GamePlan) -> str:
    return "; ".join(f"{part.pattern} for {part.prize.words()}" for part in game.parts)


def _side_prizes(game: GamePlan) -> str:
    return "; ".join(f"{each.title} {each.pays}" for each in game.side_prizes) or "none"


def _differing(old: GamePlan | PartPlan, new: GamePlan | PartPlan) -> list[str]:
    was = dict(old)
    return [name for name, value in new if value != was[name]]


def _game(old: GamePlan, new: GamePlan) -> Lines:
    if old.name != new.name:
        yield f"{old.name} is now called {new.name}."
    settings = _differing(old, new)
    if [part.pattern for part in old.parts] != [part.pattern for part in new.parts]:
        yield f"{new.name} is now {_parts(new)} (was {_parts(old)})."
    else:
        for was, now in zip(old.parts, new.parts, strict=True):
            settings += _differing(was, now)
            if was.prize != now.prize:
                prizes = f"{now.prize.words()} (was {was.prize.words()})"
                yield f"{new.name}, {now.pattern} now pays {prizes}."
    if _side_prizes(old) != _side_prizes(new):
        yield f"{new.name}’s side prizes are now: {_side_prizes(new)} (was {_side_prizes(old)})."
        settings.remove("side_prizes")
    others = dict.fromkeys(
        SETTING_NAMES.get(name, name.removesuffix("_cents").replace("_", " "))
        for name in settings
        if name not in ("name", "parts", "prize")
    )
    if others:
        yield f"{new.name} has a change of {listed(list(others))}."


def announcement(changes: Sequence[str], lead: str = "") -> str:
    """Join as many of the changes as fit on the monitors."""
    more = "Ask staff about the other changes."
    for count in range(len(changes), 0, -1):
        text = lead + " ".join([*changes[:count], *([more] if changes[count:] else [])])
        if len(text) <= ANNOUNCEMENT_LENGTH:
            return text
    return f"{lead}The program has changed. Ask staff about it."
