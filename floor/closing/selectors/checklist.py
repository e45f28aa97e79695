"""This module builds the checklist that the manager and chairperson read before a close."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from core.money import dollars
from core.words import listed
from floor.closing.shapes import Check
from floor.stage.side_games import staged_games
from games.models import Game
from refunds.selectors.paper import returned_paper
from sales.accounts.selectors.players import player_balances
from sales.cash.shapes import DrawerState
from sales.stock.selectors.stock import paper_tallies
from sales.stock.shapes.stock import PaperTally
from sales.till.selectors.terms import traded_paper
from sessions.models import BingoSession
from tickets.breakopens.selectors.deals import counts, still_out
from tickets.breakopens.selectors.events import events_due
from tickets.raffles.selectors.rounds import rounds
from verification.prizes.selectors.prizes import waiting_prizes
from verification.rulings.selectors.hindsight import closings_in_doubt
from verification.side_prizes.selectors import SidePrizes

PRODUCTS_NAMED = 3


def checklist(session: BingoSession, drawers: Sequence[DrawerState]) -> list[Check]:
    return [
        _games(session),
        _counts(drawers),
        _variances(drawers),
        _paper(session),
        *_break_opens(session),
        *_raffles(session),
        _prizes(session),
        *_accounts(session),
        *_loose_ends(session),
        *_side_prizes(session),
        *(check for game in staged_games() for check in game.checks(session)),
    ]


def _loose_ends(session: BingoSession) -> Iterator[Check]:
    """Yield the checks on rulings, ball sheets and door prizes, if the session had any."""
    if doubts := list(closings_in_doubt().filter(part__game__session=session)):
        games = ", ".join(dict.fromkeys(each.part.game.name for each in doubts))
        detail = f"Apply the new ruling on {games} first. After the close, no pot can pay for it."
        yield Check(
            code="rulings",
            title="New rulings applied",
            done=False,
            detail=detail,
            needs_reason=True,
        )
    if sheets := list(session.ball_sheets.all()):
        unsigned = any(sheet.signed_at is None for sheet in sheets)
        yield Check(
            code="ball_sheets",
            title="Ball Verification Sheets signed",
            done=not unsigned,
            detail="The caller has yet to sign one." if unsigned else f"{len(sheets)} signed.",
            needs_reason=unsigned,
        )
    if draws := list(session.door_prizes.all()):
        waiting = [
            f"Receipt {each.receipt} has yet to collect." for each in draws if not each.settled_at
        ]
        detail = " ".join(waiting) or f"{len(draws)} drawn."
        yield Check(
            code="door_prizes", title="Door prizes settled", done=not waiting, detail=detail
        )


def _side_prizes(session: BingoSession) -> Iterator[Check]:
    side = SidePrizes(session)
    if side.games:
        due = "; ".join(f"{each.plan.title} ({side.about(each)})" for each in side.ungiven)
        detail = f"Still to be given, under Draws and records: {due}." if due else "None waits."
        yield Check(code="side_prizes", title="Side prizes given", done=not due, detail=detail)


def _games(session: BingoSession) -> Check:
    statuses = list(session.games.values_list("status", flat=True))
    played = statuses.count(Game.Status.FINISHED)
    return Check(
        code="games",
        title="Every game played",
        done=played == len(statuses),
        detail=f"{played} of {len(statuses)} played. {session.end_reason}".strip(),
        needs_reason=any(status in Game.UNFINISHED for status in statuses),
    )


def _counts(drawers: Sequence[DrawerState]) -> Check:
    waiting = ", ".join(drawer.staff_name for drawer in drawers if not drawer.counted)
    return Check(
        code="drawers",
        title="Every drawer counted",
        done=not waiting,
        detail=f"Not counted: {waiting}." if waiting else f"{len(drawers)} counted.",
        needs_reason=bool(waiting),
    )


def _variances(drawers: Sequence[DrawerState]) -> Check:
    out = [
        f"{drawer.staff_name} is {dollars(abs(over))} {'over' if over > 0 else 'short'}."
        for drawer in drawers
        if (over := drawer.over_cents)
    ]
    out += [
        f"{drawer.staff_name} is US{dollars(abs(over))} {'over' if over > 0 else 'short'}."
        for drawer in drawers
        if (over := drawer.us_over_cents)
    ]
    for drawer in drawers:
        name = drawer.staff_name
        if (drawer.expected_cents or 0) < 0:
            out.append(f"{name} paid out more than the books gave them: is a float missing?")
        elif (drawer.over_cents or 0) > 0 and not drawer.float_cents:
            out.append(f"{name} has no float on record: is one missing?")
    detail = " ".join(out) or "No count is over or short."
    return Check(code="variance", title="Counts agree with the books", done=not out, detail=detail)


def _paper(session: BingoSession) -> Check:
    tallies = paper_tallies(session)
    by_seller = groupby(tallies, lambda each: each.staff_name)
    out = [line for name, theirs in by_seller for line in _paper_out(name, list(theirs))]
    agreed = "What was issued was sold, returned or spoiled." if tallies else "None was issued."
    detail = " ".join(out) or agreed
    if refunded := returned_paper(session.id).total():
        detail += f" Refunded, and kept as spoiled: {refunded}."
    if traded := traded_paper(session.id).total():
        detail += f" Traded in, and kept as spoiled: {traded}."
    return Check(code="paper", title="Paper accounted for", done=not out, detail=detail)


def _paper_out(seller: str, tallies: Sequence[PaperTally]) -> Iterator[str]:
    for sign, fault in ((1, "neither sold nor returned"), (-1, "more sold than went out")):
        wrong = [each for each in tallies if each.missing * sign > 0]
        what = ", ".join(f"{abs(each.missing)} × {each.product_name}" for each in wrong)
        if len(wrong) > PRODUCTS_NAMED:
            worth = abs(sum(each.missing_cents for each in wrong))
            what = f"{dollars(worth)} of paper, in {len(wrong)} products,"
        if wrong:
            yield f"{seller}: {what} {fault}."


def _break_opens(session: BingoSession) -> Iterator[Check]:
    if turns := counts().filter(drawer__session=session).count():
        out = still_out(session)
        advice = "The session cannot close until every deal is returned, under Break-opens."
        yield Check(
            code="deals",
            title="Every break-open deal returned",
            done=not out,
            detail=f"{listed(out)}. {advice}" if out else f"{turns} returned.",
            stops_close=bool(out),
        )
    if due := [str(deal) for deal in events_due()]:
        detail = f"Still to be awarded, under Break-opens: {listed(due)}."
        yield Check(code="event_prizes", title="Event prizes awarded", done=False, detail=detail)


def _raffles(session: BingoSession) -> Iterator[Check]:
    if sold := list(rounds().filter(session=session, tickets__gt=0)):
        waiting = [str(each) for each in sold if each.is_unfinished]
        advice = "The session cannot close until each has a winner or is cancelled, under Raffles."
        outcomes = " ".join(f"{each}: {each.outcome}." for each in sold)
        yield Check(
            code="raffles",
            title="Every raffle drawn",
            done=not waiting,
            detail=f"Still to be won: {listed(waiting)}. {advice}" if waiting else outcomes,
            stops_close=bool(waiting),
        )


def _accounts(session: BingoSession) -> list[Check]:
    """Return a check if players still hold balances that the province must pay out daily."""
    left = player_balances() if session.jurisdiction.cashes_out_daily else {}
    detail = f"{dollars(sum(left.values()))} is still owed. Pay it by the day's last event."
    check = Check(code="accounts", title="Player accounts cashed out", done=False, detail=detail)
    return [check] if left else []


def _prizes(session: BingoSession) -> Check:
    owed = list(waiting_prizes().filter(session=session).values_list("number", "amount_cents"))
    slips = ", ".join(f"slip {number} ({dollars(cents)})" for number, cents in owed)
    detail = f"Still owed, and payable later: {slips}." if owed else "None is owed."
    return Check(code="prizes", title="Every prize paid", done=not owed, detail=detail)
