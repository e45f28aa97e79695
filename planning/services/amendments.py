"""This command amends an open session: its prices, and the games that have not started."""

from dataclasses import replace

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal
from core.questions import ask
from core.versions import require_unchanged
from core.words import listed
from floor.stage.selectors import session_on_stage, the_stage
from floor.stage.services import announce
from games.plans import GamePlan
from hall.staff.models import Staff
from hall.staff.roles import SECOND_PERSONS
from hall.staff.services.approvals import require_approval
from planning.rules.amendments import Lineup, announcement, changes_between, too_late_for
from planning.rules.unlikely import unlikely_amounts
from planning.selectors import amendments as read
from planning.selectors.snapshot import setup_snapshot
from planning.services.additions import make_additions
from planning.services.amended_games import amend_games
from planning.services.programs import refuse_errors
from planning.shapes.amendments import NewAmendment
from sales.till.selectors.floor_sales import runners_due
from sessions.models import Amendment, BingoSession
from sessions.plans import PriceListPlan
from sessions.selectors.sessions import get_session, require_open
from sessions.services.sessions import add_offers
from verification.side_prizes.services import settle_side_prizes


@command("session.amended", urgent=True)
def amend_session(
    *, actor: Staff, approver: Staff | None, session_id: int, wanted: NewAmendment
) -> Amendment:
    """Change what is sold and played from now on. What was sold keeps its price.

    The approval is checked last, so that nobody is fetched for a change that would be refused.
    """
    session = require_open(get_session(session_id))
    require_unchanged(wanted.version, read.lineup_version(session), "this session")
    if wanted.games and (wanted.new_products or wanted.new_pots):
        games, prices_cents = make_additions(actor, wanted, wanted.games)
        prices_cents = wanted.prices_cents | prices_cents
        wanted = wanted.model_copy(update={"games": games, "prices_cents": prices_cents})
    before = read.lineup_of(session)
    after = read.changed(session, before, wanted)
    if game := too_late_for(before, after, read.started_games(session, before)):
        message = f"{game.name} has started or been given up, so it cannot be changed."
        raise Refusal("already_started", message)
    changes = changes_between(before, after, read.product_names(session))
    if not changes:
        raise BadInput("nothing_changed", "Nothing has been changed.")
    refuse_errors(read.review_lineup(session, after).findings)
    old_prices = _set_prices(session, before, after)
    amend_games(session, before, after)
    settle_side_prizes(session)
    doubts = [*_unlikely(session, before, after), *_unreported(session, old_prices)]
    ask("Announce this to the room?", lines=[*changes, *doubts], yes="Amend the session")
    second = require_approval(
        actor=actor, approver=approver, roles=SECOND_PERSONS, of="Amending a session"
    )
    session.amendment_count += 1
    session.save()
    _tell_the_room(session, changes)
    altered: list[GamePlan] = [game for game in after.games if game not in before.games]
    note(session_id=session.id, changes=changes, games=altered)
    return session.amendments.create(
        at=clock.now(),
        actor=actor,
        approver=second,
        reason=wanted.reason,
        changes=changes,
        old_prices_cents=old_prices,
    )


def _set_prices(session: BingoSession, before: Lineup, after: Lineup) -> dict[str, int]:
    """Put the new prices in force, and return those that they replace."""
    old, new = before.prices_cents, after.prices_cents
    replaced = {code: cents for code, cents in old.items() if cents != new[code]}
    for code in replaced:
        session.offers.filter(code=code).update(price_cents=new[code])
    add_offers(session, {code: cents for code, cents in new.items() if code not in old})
    session.frozen_packages = [package.model_dump(mode="json") for package in after.packages]
    return replaced


def _unlikely(session: BingoSession, before: Lineup, after: Lineup) -> list[str]:
    now = replace(setup_snapshot(), product_names=read.product_names(session))
    old, new = (
        replace(
            now,
            programs=[read.as_program(session, lineup)],
            price_lists=[
                PriceListPlan.model_construct(
                    session_type=session.session_type.code,
                    starts_on=now.today,
                    prices_cents=dict(lineup.prices_cents),
                    packages=tuple(lineup.packages),
                )
            ],
        )
        for lineup in (before, after)
    )
    return [f"Check this. {line}" for line in unlikely_amounts(old, new)]


def _unreported(session: BingoSession, old_prices: dict[str, int]) -> list[str]:
    """Name the runners who may be selling at an old price, since they see no till."""
    games = [g for g in session.games.all() if old_prices.keys() & {*g.products, *g.tickets}]
    names = sorted({staff.name for game in games for staff in runners_due(game)})
    warning = f"Tell {listed(names)}. Their reports will ask how many were sold at each price."
    return [warning] if names else []


def _tell_the_room(session: BingoSession, changes: list[str]) -> None:
    on_stage = session_on_stage(the_stage()) or session
    announce(on_stage, announcement(changes, "" if on_stage == session else f"{session}: "))
