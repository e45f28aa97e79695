"""This service brings a hall's ledger and prize slips into line with a linked game."""

from games.models import Game
from ledger import accounts
from ledger.services import Move, bring_to
from links.books.models import BookedGame, BookedLine
from links.books.rules.lines import Extras, SettlementLine
from links.books.rules.statements import change_in
from links.books.selectors.bingos import first_winners, link_winners, miscall_cents
from links.books.services.hosting import keep_link_books
from links.books.services.statements import check_statements, resend_statements
from links.joining.models import Link
from links.play.messages import Notice, Report
from links.play.rules.results import own_line, settlement, won_on
from sessions.selectors.sessions import booking_for
from verification.prizes.models.prizes import Purse
from verification.prizes.services.link_purses import LinkAward, follow_link


def settle(*, link: Link, game: Game, notice: Notice, report: Report) -> Extras:
    """Book whatever the host's notice and this hall's own report call for, and no more.

    Call it inside a command whenever either has changed, or this hall has closed or judged again.
    It returns the extras that the report should now carry.
    """
    part, hall = game.parts.get(), notice.hall(link.own_number)
    locked_cents = hall.sales_cents if hall and notice.locked else report.sales_cents
    late = max(part.sales_cents - locked_cents, 0)
    extras = Extras(late_sales_cents=late, miscall_cents=report.extras.miscall_cents)
    line = own_line(notice, report.but(extras=extras), link.own_number)
    if line is None and not link.booked_games.filter(game=game).exists():
        return Extras()
    line = line or SettlementLine(hall=link.own_number, footing="refunded")
    awards, waiting = _awards(link, game, notice, report, line)
    # A hall that has parted from its host cannot wait for a ruling that it may never hear.
    hears_rulings = link.is_host or link.connected or (link.active and not report.parting)
    follow_link(part, awards, waiting=awards is None or (waiting and hears_rulings))
    # What a winner took alone falls with a void in this hall, and the host does not bear that.
    unmoved = link_winners(game) if report.parting and notice.rulings == 1 else []
    extras = Extras(late_sales_cents=late, miscall_cents=miscall_cents(game, but_for=unmoved))
    line = own_line(notice, report.but(extras=extras), link.own_number) or line

    booked = _record(link, game, notice)
    others = [each for each in settlement(notice) if link.is_host and each.hall != line.hall]
    changed = _keep_lines(booked, [line, *others])
    _book_own_line(link, booked, line, has_a_bingo=bool(link_winners(game)))
    if link.is_host:
        keep_link_books(link, booked, notice, [line, *others])
    if changed:
        (resend_statements if link.is_host else check_statements)(link, booked.business_date)
    return extras


def _awards(
    link: Link, game: Game, notice: Notice, report: Report, line: SettlementLine
) -> tuple[list[LinkAward] | None, bool]:
    """Return what the first bingo here takes, or None if that is unsure, and whether it waits."""
    winners, holders = first_winners(game), link_winners(game)
    main, pot = line.purses
    awards = [
        LinkAward(Purse.Kind.LINK_MAIN, "Main prize, played alone", main),
        LinkAward(Purse.Kind.LINK_POT, "Share of the pot, played alone", pot),
    ]
    if not line.cards:
        linked = line.footing == "linked"
        return awards, linked and (not _decided(notice) or (notice.in_doubt and bool(holders)))
    # This hall has applied a new ruling of its own, and the link has yet to follow it.
    other_call = any(each.claimed_on != won_on(notice) for each in winners)
    hall = notice.hall(link.own_number)
    unheard = bool(hall and report.bingo and report.bingo.shout > hall.shouts)
    if len(winners) != line.cards or ((other_call or unheard) and holders not in ([], winners)):
        if link.active:
            return None, True
        # No ruling will come, so the prizes stay with whichever of their winners still stand.
        if not set(holders) & set(winners):
            return [], False
    if main + pot == line.won_cents:
        prizes = notice.prizes
        awards = [
            LinkAward(Purse.Kind.LINK_MAIN, "Link's main prize", main, prizes.main_cents - main),
            LinkAward(Purse.Kind.LINK_POT, "Link's pot", pot, prizes.pot_cents - pot),
        ]
    return awards, notice.in_doubt


def _decided(notice: Notice) -> bool:
    return notice.result is not None or notice.phase in ("over", "abandoned")


def _record(link: Link, game: Game, notice: Notice) -> BookedGame:
    prizes, wins = notice.prizes, notice.result.wins if notice.result else ()
    booked, _ = link.booked_games.update_or_create(
        game=game,
        defaults={
            "number": notice.number,
            "business_date": notice.business_date,
            "main_cents": prizes.main_cents,
            "pot_cents": prizes.pot_cents,
            "pot_count": prizes.pot_count,
            "won_on": won_on(notice),
            "pot_won": prizes.pot_goes(won_on(notice)),
            "decided": _decided(notice),
            "winners": [h.name for h in notice.halls if any(w.hall == h.number for w in wins)],
        },
    )
    return booked


def _keep_lines(booked: BookedGame, lines: list[SettlementLine]) -> bool:
    """Store these lines, and empty that of a hall since left out. Return true if any changed."""
    rows = {row.hall: row for row in booked.lines.all()}
    due = {hall: SettlementLine(hall=hall, footing="refunded") for hall in rows}
    changed = False
    for hall, line in (due | {each.hall: each for each in lines}).items():
        row = rows.get(hall) or BookedLine(booked=booked, hall=hall)
        if row.stored_line != (stored := line.model_dump()):
            row.stored_line, row.stated = stored, not any(change_in(line, row.as_stated).values())
            row.save()
            changed = True
    return changed


def _book_own_line(
    link: Link, booked: BookedGame, line: SettlementLine, *, has_a_bingo: bool
) -> None:
    game = booked.game
    account, waiting = accounts.link(link.code, line.hall), accounts.link_prizes(link.code)
    played_alone = sum(line.purses) - line.won_cents if has_a_bingo else 0
    bring_to(
        kind="linked_game",
        ref=booked.own_ref,
        booking=booking_for(game.session),
        moves=[
            Move(debit=accounts.link_shares(game.code), credit=account, cents=line.owes_cents),
            Move(debit=account, credit=waiting, cents=line.won_cents),
            Move(debit=account, credit=accounts.ERRORS, cents=line.miscall_cents),
            Move(debit=accounts.prizes(game.code), credit=waiting, cents=played_alone),
        ],
    )
